package furrow.engine.function;

import static java.util.Objects.requireNonNull;

import furrow.engine.function.Builtin.Nature;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.Collections;
import java.util.List;

/** Blank vectors and lists, and plain copies of others. */
final class Makers {
    private Makers() {}

    static void register(Registry.Topic topic) {
        add(topic, "character", "empty texts", Vector.of(""));
        add(topic, "integer", "integers that are 0", Vector.of(0L));
        add(topic, "numeric", "doubles that are 0", Vector.of(0.0));
        add(topic, "logical", "times FALSE", Vector.of(false));
        topic.alias("double", "numeric");
        topic.add(
                "vector(mode = \"logical\", length = 0)",
                "One of those four by name, or a \"list\" of NULLs.",
                call -> {
                    String mode = call.choice("mode", "list", "character", "integer", "numeric", "double", "logical");
                    if (!mode.equals("list")) {
                        return call.builtin(mode, call.vector("length"));
                    }
                    Values.checkWidth(call.integer("length"));
                    int length = (int)
                            Sequences.ofLength(call, call.vector("length")).rows();
                    return new Value.Items(
                            Collections.nCopies(length, ""), Collections.nCopies(length, Value.Nothing.NULL), false);
                });
        topic.add(
                "unname(obj)", "A vector or a list without its names.", call -> Lists.withoutNames(call.value("obj")));
        topic.add(
                "as.vector(x)",
                "The values without names; of a table, its columns end to end.",
                call -> Lists.withoutNames(
                        Values.isTable(call.value("x"))
                                ? Lists.unlist(call, Values.items(call.value("x")))
                                : call.value("x")));
        topic.add(
                Nature.QUOTING,
                "lengths(x)",
                "The length of each item of a list: lengths(strsplit(name, \" \")).",
                call -> {
                    Splitting.Split split = Splitting.writtenAs(call, "x");
                    return split != null
                            ? new Vector(call.sizes(split.pieces().groups()).expression(), split.texts())
                            : call.builtin(
                                    "sapply",
                                    List.of(
                                            Argument.of(call.value("x")),
                                            Argument.of(requireNonNull(Registry.function("length")))));
                });
    }

    private static void add(Registry.Topic topic, String name, String what, Vector blank) {
        topic.add(
                name + "(length = 0)",
                "So many " + what + ".",
                call -> call.builtin("rep", blank, call.known("length")));
    }
}
