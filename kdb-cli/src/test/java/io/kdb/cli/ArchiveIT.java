package io.kdb.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive that the build has just made, unpacked outside the checkout and used as its manual says. */
class ArchiveIT {
    @TempDir
    static Path outside;

    private static Path home;

    private record Output(String out, String err) {}

    @BeforeAll
    static void unpack() throws Exception {
        home = Files.createDirectory(outside.resolve("with a space"));
        bash(home, "tar -xzf '" + System.getProperty("kdb.archive") + "' --strip-components 1");
    }

    @Test
    void itSaysItsVersionAndNothingElse() throws Exception {
        assertThat(run("./kdb --version")).isEqualTo(new Output("kdb " + System.getProperty("kdb.version") + "\n", ""));
    }

    @Test
    void theFirstExampleOfTheReadmeGivesACandle() throws Exception {
        String readme = Files.readString(home.resolve("README.md"));
        int start = readme.indexOf("./kdb sql --db market <<'SQL'");
        Output output = run(readme.substring(start, readme.indexOf("\nSQL\n", start) + "\nSQL\n".length()));

        assertThat(output.out()).containsPattern("VOLT\\W+20.5\\W+20.75\\W+20.5\\W+20.75\\W+150");
        assertThat(output.err()).isEmpty();
    }

    @Test
    void theWarmUpMakesACacheThatIsUsedWhereItFitsAndIgnoredElsewhere() throws Exception {
        assertThat(run("./kdb warm-up")).isEqualTo(new Output("", ""));
        String query = " ./kdb sql --format csv -c 'SELECT 7 AS n'";
        Output answer = new Output("n\n7\n", "");

        // In this mode the JVM fails unless it can use the cache.
        assertThat(run("_JAVA_OPTIONS=-XX:AOTMode=on KDB_JAVA_OPTS=-Xmx1g" + query)
                        .out())
                .isEqualTo(answer.out());
        assertThat(home.resolve("kdb.aot")).isNotEmptyFile();
        for (String flag : List.of("-XX:+UseG1GC", "-XX:+UseZGC", "-Xmx40g", "-Xshare:off")) {
            assertThat(run("KDB_JAVA_OPTS=" + flag + query)).as(flag).isEqualTo(answer);
        }
        assertThat(run("touch \"$KDB\"/lib/kdb-sql-*.jar;" + query)).as("stale").isEqualTo(answer);
        assertThat(run("rm -f \"$KDB/kdb.aot\"; echo damaged >\"$KDB/kdb.aot\";" + query))
                .isEqualTo(answer);
    }

    @Test
    void theDemoRuns() throws Exception {
        assertThat(run("./kdb demo --seconds 1").out()).contains("Every candle read held the trade just written.");
    }

    @Test
    void aShortProgramEmbedsTheDatabase() throws Exception {
        Output output = run(
                "\"$JAVA_HOME/bin/java\" \"@$KDB/config/jvm.options\" -cp \"$KDB/lib/*\" \"$KDB/examples/Embed.java\"");

        assertThat(output).isEqualTo(new Output("VOLT 20.5\n", ""));
    }

    @Test
    void bashCompletesAFlag() throws Exception {
        Output output = run("""
                set +e; source <(./kdb completion)
                COMP_WORDS=(kdb serve --http); COMP_CWORD=2; COMP_LINE='kdb serve --http'
                _complete_kdb; echo "${COMPREPLY[@]}"
                """);

        assertThat(output.out()).isEqualTo("--http-port\n");
    }

    private static Output run(String script) throws Exception {
        Path directory = Files.createTempDirectory(outside, "work");
        Files.createSymbolicLink(directory.resolve("kdb"), home.resolve("bin/kdb"));
        return bash(directory, script);
    }

    private static Output bash(Path directory, String script) throws IOException, InterruptedException {
        Path out = Files.createTempFile(outside, "out", "");
        Path err = Files.createTempFile(outside, "err", "");
        ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .keySet()
                .removeIf(name -> name.endsWith("JAVA_OPTIONS") || name.equals("JAVA_TOOL_OPTIONS"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().put("KDB", home.toString());
        Process process = builder.start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).as("has ended").isTrue();
        } finally {
            process.destroyForcibly();
        }
        Output output = new Output(Files.readString(out), Files.readString(err));
        assertThat(process.exitValue()).as("%s", output).isZero();
        return output;
    }
}
