package io.kdb.server.console;

import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * One of the console's files, from the class path.
 *
 * @param tag its ETag
 */
record ConsoleFile(byte[] content, String contentType, String tag) {
    private static final Pattern PATH = Pattern.compile("(?:[a-z]+/)?[a-z-]+\\.(html|js|css|svg)");
    private static final Map<String, String> CONTENT_TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    /** All that is served of the libraries. */
    private static final Map<String, WebJarFile> LIBRARIES = Map.of(
            "lib/ace.css", new WebJarFile("ace-builds", "css/ace.css"),
            "lib/ace.js", new WebJarFile("ace-builds", "src-min-noconflict/ace.js"),
            "lib/ace-completion.js", new WebJarFile("ace-builds", "src-min-noconflict/ext-language_tools.js"),
            "lib/ace-search.js", new WebJarFile("ace-builds", "src-min-noconflict/ext-searchbox.js"),
            "lib/echarts.js", new WebJarFile("echarts", "dist/echarts.min.js"));

    private record WebJarFile(String artifact, String path) {
        /** Its name holds the library's version, which only the jar knows. */
        String resource() throws IOException {
            String description = "/META-INF/maven/org.webjars.npm/" + artifact + "/pom.properties";
            Properties properties = new Properties();
            try (InputStream in = ConsoleFile.class.getResourceAsStream(description)) {
                properties.load(Objects.requireNonNull(in, artifact + " is not on the class path"));
            }
            return "/META-INF/resources/webjars/" + artifact + "/" + properties.getProperty("version") + "/" + path;
        }
    }

    static Optional<ConsoleFile> find(String path) throws IOException {
        Matcher name = PATH.matcher(path);
        if (!name.matches()) {
            return Optional.empty();
        }
        String resource = LIBRARIES.get(path) instanceof WebJarFile file ? file.resource() : "/io/kdb/console/" + path;
        try (InputStream in = ConsoleFile.class.getResourceAsStream(resource)) {
            if (in == null) {
                return Optional.empty();
            }
            byte[] content = in.readAllBytes();
            String contentType = Objects.requireNonNull(CONTENT_TYPES.get(name.group(1)));
            return Optional.of(new ConsoleFile(content, contentType, tagOf(content)));
        }
    }

    private static String tagOf(byte[] content) {
        CRC32C checksum = new CRC32C();
        checksum.update(content);
        return "\"%x-%x\"".formatted(content.length, checksum.getValue());
    }
}
