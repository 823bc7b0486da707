@echo off
rem Runs KDB from an unpacked archive, on the JDK in JAVA_HOME or else on the PATH. See kdb --help.
rem KDB_JAVA_OPTS adds JVM flags, such as -Xmx8g.
setlocal
set "KDB_HOME=%~dp0.."
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"

set "FOUND=0"
for /f "tokens=2 delims=.- " %%v in ('call "%JAVA%" --version 2^>nul ^| findstr /b "openjdk java"') do set "FOUND=%%v"
if %FOUND% lss 25 (
    echo kdb: no JDK 25 or newer was found. Install one, or set JAVA_HOME to the one you have. 1>&2
    exit /b 1
)

"%JAVA%" "@%KDB_HOME%\config\jvm.options" -Xlog:disable -Xlog:all=warning:stderr %KDB_JAVA_OPTS% -cp "%KDB_HOME%\lib\*" io.kdb.cli.Main %*
exit /b %ERRORLEVEL%
