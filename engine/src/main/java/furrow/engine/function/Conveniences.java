package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.syntax.Node;
import furrow.engine.value.Value;
import java.util.List;
import java.util.Map;

/** What scripts written for R call on the way, and other spellings of built-ins. None is worth a line in the reference. */
final class Conveniences {
    private Conveniences() {}

    static void register(Registry.Topic topic) {
        Map.of(
                        "seq.int", "seq",
                        "seq.Date", "seq",
                        "seq.POSIXt", "seq",
                        "sample.int", "sample",
                        "fsort", "sort",
                        "melt.data.table", "melt",
                        "dcast.data.table", "dcast",
                        "merge.data.table", "merge",
                        "setDF", "setDT")
                .forEach((alias, name) -> {
                    Builtin original = requireNonNull(Registry.function(name));
                    topic.unlisted(original.nature(), alias + original.usage().substring(name.length()), original::run);
                });
        for (String name : List.of("identity", "invisible", "suppressWarnings", "suppressMessages")) {
            topic.unlisted(Nature.PURE, name + "(x)", call -> call.value("x"));
        }
        for (String name : List.of("library", "require")) {
            topic.unlisted(Nature.QUOTING, name + "(package)", call -> {
                Node written = call.argument("package").node();
                if (written == null || !written.place().text().matches("[\"']?(data\\.table|magrittr|stats)[\"']?")) {
                    throw FurrowException.name("there are no packages to load. Remove this line.");
                }
                return Value.Nothing.NULL;
            });
        }
        topic.unlisted(
                Nature.PURE,
                "NROW(x)",
                call -> call.builtin(
                        Values.isTable(call.value("x")) ? "nrow" : "length", List.of(Argument.of(call.value("x")))));
        topic.unlisted(
                Nature.PURE,
                "cbindlist(l)",
                call -> call.builtin(
                        "cbind",
                        Values.items(call.value("l")).values().stream()
                                .map(Argument::of)
                                .toList()));
    }
}
