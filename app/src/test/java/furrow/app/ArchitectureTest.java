package furrow.app;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.equivalentTo;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import furrow.engine.Session;
import furrow.engine.api.Api;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses APP = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("furrow.app");

    @Test
    void featuresFormNoCycle() {
        slices().matching("furrow.app.(*)..").should().beFreeOfCycles().check(APP);
    }

    @Test
    void theEngineIsUsedOnlyThroughItsPublicFace() {
        noClasses()
                .should()
                .dependOnClassesThat(describe("are inside the engine", ArchitectureTest::isInsideTheEngine))
                .because("the engine must be free to change them, and any other program can do what this one does")
                .check(APP);
    }

    private static boolean isInsideTheEngine(JavaClass type) {
        JavaClass named = type.getBaseComponentType();
        return named.getPackageName().startsWith("furrow.engine.")
                && !named.isAnnotatedWith(Api.class)
                && named.getEnclosingClass()
                        .map(ArchitectureTest::isInsideTheEngine)
                        .orElse(true);
    }

    @Test
    void theCommandLineLoadsNoJavaFx() {
        noClasses()
                .that()
                .resideInAnyPackage("furrow.app.cli", "furrow.app.text", "furrow.app.journal", "furrow.app.workspace")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("javafx\\..*|furrow\\.app\\.(?!cli|text|journal|workspace|.*State$).*")
                .because("it has to start quickly, and without a display")
                .check(APP);
    }

    @Test
    void modelsHoldNoControls() {
        noClasses()
                .that()
                .haveNameMatching(
                        ".*(Model|\\.work\\..*|\\.(Workbench|Restorer|Queries|Scripts|Tables|OpenTable|Viewport|Pages|Sheet))")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx.scene..", "javafx.stage..", "org.controlsfx..", "org.fxmisc..")
                .because("what the window knows must be testable, and storable, without a window")
                .check(APP);
    }

    @Test
    void onlyWhatTheUserRunsCanWriteFiles() {
        noClasses()
                .that()
                .haveNameNotMatching(".*\\.(Scripts|QueryCommand)")
                .should()
                .callMethodWhere(target(name("run")).and(target(owner(equivalentTo(Session.class)))))
                .because("clicks and workspaces bring stored text, which must run read-only")
                .check(APP);
    }

    @Test
    void javaNamesNoColour() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveFullyQualifiedName("javafx.scene.paint.Color")
                .because("every colour belongs to a theme")
                .check(APP);
    }
}
