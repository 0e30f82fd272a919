package furrow.engine;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayersTest {
    private static final List<String> LAYERS = List.of(
            "api",
            "error",
            "disk",
            "memory",
            "profile",
            "task",
            "time",
            "simd",
            "column",
            "regex",
            "table",
            "cache",
            "kernel",
            "sort",
            "group",
            "window",
            "join",
            "compare",
            "io",
            "edit",
            "database",
            "syntax",
            "value",
            "remote",
            "function",
            "plan",
            "pushdown",
            "sql",
            "exec",
            "chart",
            "summary");
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("furrow.engine");

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        for (int layer = 0; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAPackage("furrow.engine." + LAYERS.get(layer) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(rootAndLayersFrom(layer + 1))
                    .because("a query flows one way, and a layer must be readable without those above it")
                    .allowEmptyShould(true)
                    .check(ENGINE);
        }
    }

    @Test
    void everyPackageHasAPlaceInTheOrder() {
        classes().should().resideInAnyPackage(rootAndLayersFrom(0)).check(ENGINE);
    }

    private static String[] rootAndLayersFrom(int first) {
        Stream<String> layers = LAYERS.stream().skip(first).map(name -> "furrow.engine." + name + "..");
        return Stream.concat(Stream.of("furrow.engine"), layers).toArray(String[]::new);
    }
}
