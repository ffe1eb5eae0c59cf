package dev.daybreak.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(
              place -> !place.contains("-tests.jar") && !place.contains("/dev/daybreak/testing/"))
          .importPackages("dev.daybreak");

  @ParameterizedTest
  @CsvSource({
    "messages, messages",
    "probe, probe",
    "core, messages",
    "simulation, core messages",
    "watch, core messages probe",
    "formats, watch core messages",
    "http, formats watch core messages",
    "sources, http formats watch core messages",
    "engines, http formats watch core messages probe",
    "channels, http formats watch core messages",
    "store, watch core messages",
    "metrics, store watch core messages",
    "web, http formats watch core messages metrics probe"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String below) {
    noClasses()
        .that()
        .resideInAPackage("dev.daybreak." + module + "..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "dev\\.daybreak\\.(?!(" + module + "|" + below.replace(' ', '|') + ")\\.).*")
        .check(CODE);
  }

  @Test
  void theCoreHasNoFrameworkNoInputOrOutputAndNoClock() {
    classes()
        .that()
        .resideInAPackage("dev.daybreak.core..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(
            "dev.daybreak.core..",
            "dev.daybreak.messages",
            "java.lang..",
            "java.util..",
            "java.time..",
            "org.jspecify..",
            "")
        .check(CODE);
    noClasses()
        .that()
        .resideInAPackage("dev.daybreak.core..")
        .should()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethod(Instant.class, "now")
        .orShould()
        .dependOnClassesThat()
        .belongToAnyOf(Clock.class, InstantSource.class)
        .check(CODE);
  }

  @Test
  void noPromiseOrOutcomeDependsOnWhatIsLearned() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..core.schedule..",
            "..core.deadline..",
            "..core.run..",
            "..core.graph..",
            "..core.settings..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "..core.model..", "..core.forecast..", "..core.plan..", "..core.finding..")
        .check(CODE);
  }

  @Test
  void packagesAreNamedForTheirJob() {
    noClasses().should().resideInAnyPackage("..util..", "..impl..", "..manager..").check(CODE);
  }

  @Test
  void packagesHaveNoCycles() {
    SlicesRuleDefinition.slices()
        .matching("dev.daybreak.(**)")
        .should()
        .beFreeOfCycles()
        .check(CODE);
  }

  @Test
  void aClassNameIsUsedOnce() {
    assertThat(
            CODE.stream()
                .filter(type -> !type.isAnonymousClass())
                .map(JavaClass::getSimpleName)
                .filter(name -> !name.equals("package-info")))
        .doesNotHaveDuplicates();
  }
}
