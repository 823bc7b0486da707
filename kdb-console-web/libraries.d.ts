// index.html loads these as scripts. Keep their versions in package.json equal to those in pom.xml.
declare const ace: typeof import("ace-builds");
declare const echarts: typeof import("echarts/types/dist/echarts");
