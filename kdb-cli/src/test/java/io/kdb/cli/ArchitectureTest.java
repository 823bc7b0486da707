package io.kdb.cli;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaPackage;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** The directions between packages. It lives in this module because this one sees all that are shipped. */
class ArchitectureTest {
    private static final JavaClasses SHIPPED = new ClassFileImporter()
            .withImportOption(location -> !location.contains("/test-classes/"))
            .importPackages("io.kdb");

    @Test
    void packagesFormNoCycle() {
        slices().matching("io.kdb.(**)").should().beFreeOfCycles().check(SHIPPED);
    }

    @Test
    void theStoreKnowsNothingAboveIt() {
        mayUseOnly("io.kdb.store..", "io.kdb.store..");
    }

    @Test
    void theEngineDoesNotKnowTheApi() {
        mayUseOnly("io.kdb.sql..", "io.kdb.sql..", "io.kdb.store..");
    }

    @Test
    void theCommandLineUsesOnlyThePublicApiAndTheWritersOfResults() {
        mayUseOnly("io.kdb.cli..", "io.kdb.cli..", "io.kdb.api", "io.kdb.server", "io.kdb.sql.output");
    }

    @Test
    void namesSayWhatAThingIs() {
        noClasses()
                .should()
                .resideInAnyPackage("..util..", "..utils..", "..common..", "..misc..")
                .orShould()
                .haveNameMatching(".*(Helper|Manager|Util)s?")
                .check(SHIPPED);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(SHIPPED.stream().map(JavaClass::getPackage).distinct())
                .isNotEmpty()
                .filteredOn(found -> !found.isAnnotatedWith(NullMarked.class))
                .extracting(JavaPackage::getName)
                .as("packages that NullAway would skip")
                .isEmpty();
    }

    private static void mayUseOnly(String user, String... allowed) {
        noClasses()
                .that()
                .resideInAPackage(user)
                .should()
                .dependOnClassesThat(resideInAPackage("io.kdb..").and(not(resideInAnyPackage(allowed))))
                .check(SHIPPED);
    }
}
