package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.kernel.Kernel;
import furrow.engine.regex.Regex;
import furrow.engine.regex.Substitution;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;

/** Searching, replacing and splitting text with regular expressions. */
public final class Patterns {
    private static final String OPTIONS = "ignore.case = FALSE, fixed = FALSE, perl = FALSE";

    private Patterns() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .operator(
                        "%like%",
                        "Whether the text x contains a match of the regular expression y.",
                        call -> contains(call, call.textVector("x"), call.text("y"), false, false, false));
        topic.of(Reach.ROW)
                .operator(
                        "%ilike%",
                        "%like%, ignoring case.",
                        call -> contains(call, call.textVector("x"), call.text("y"), true, false, false));
        topic.of(Reach.ROW)
                .operator(
                        "%flike%",
                        "Whether the text x contains the text y as it is written.",
                        call -> contains(call, call.textVector("x"), call.text("y"), false, true, false));
        topic.of(Reach.ROW)
                .operator(
                        "%plike%",
                        "%like%, with perl = TRUE.",
                        call -> contains(call, call.textVector("x"), call.text("y"), false, false, true));
        topic.of(Reach.ROW)
                .add("like(vector, pattern, " + OPTIONS + ")", "The same as %like%.", call -> grepl(call, "vector"));
        topic.of(Reach.ROW)
                .add(
                        "grepl(pattern, x, " + OPTIONS + ")",
                        "Whether the text contains a match. Missing text does not.",
                        call -> grepl(call, "x"));
        topic.add(
                "grep(pattern, x, " + OPTIONS + ", value = FALSE)",
                "The positions of the texts that contain a match, or with value = TRUE, the texts.",
                call -> {
                    Vector x = call.vector("x");
                    return Subset.of(call, x.groups(), grepl(call, "x"), false)
                            .of(call, call.flag("value") ? x : Windows.rowNumbers(call, x.groups()));
                });
        topic.of(Reach.ROW)
                .add(
                        "sub(pattern, replacement, x, " + OPTIONS + ")",
                        "Replaces the first match. In the replacement, \\\\1 is the first group.",
                        call -> replace(call, false));
        topic.of(Reach.ROW)
                .add(
                        "gsub(pattern, replacement, x, " + OPTIONS + ")",
                        "Replaces every match.",
                        call -> replace(call, true));
    }

    /** The columns whose names match every argument of a call of {@code patterns}. */
    public static List<Integer> columns(Builder builder, Caller caller, Table table, Node.Call patterns) {
        List<Integer> positions = new ArrayList<>(table.otherPositions(List.of()));
        for (Node.Argument argument : patterns.arguments()) {
            if (argument.name().equals("cols")) {
                throw FurrowException.type("patterns looks at all columns of the table. Leave cols out.");
            }
            Value value = argument.value() == null ? Value.Nothing.NULL : caller.evaluate(argument.value());
            caller.requireKnown(value);
            for (String pattern : Values.texts(builder, Values.vector("patterns", value))) {
                Regex regex = new Regex(pattern, false, false, false);
                positions.removeIf(position -> !regex.isFoundIn(table.names().get(position)));
            }
        }
        if (positions.isEmpty()) {
            throw FurrowException.name(
                    "no column's name matches " + patterns.place().summary());
        }
        return positions;
    }

    private static Vector grepl(Invocation call, String parameter) {
        return contains(
                call,
                call.textVector(parameter),
                call.text("pattern"),
                call.flag("ignore.case"),
                call.flag("fixed"),
                call.flag("perl"));
    }

    private static Vector contains(
            Builder builder, Vector x, String pattern, boolean ignoreCase, boolean fixed, boolean perl) {
        Regex regex = new Regex(pattern, ignoreCase, fixed, perl);
        Kernel.SeeingMissing kernel = (in, out) -> {
            regex.findIn(in[0].texts(), out.values, builder.job().monitor());
            out.addMissing(in[0]);
            out.replaceMissing(0);
        };
        return builder.apply(DataType.LOGICAL, kernel, x);
    }

    private static Vector replace(Invocation call, boolean all) {
        Casts.warnOfPercentSign(call, call.text("pattern"), call.vector("x").type());
        boolean fixed = call.flag("fixed");
        boolean perl = call.flag("perl");
        Regex regex = new Regex(call.text("pattern"), call.flag("ignore.case"), fixed, perl);
        Substitution replacement = new Substitution(regex, call.text("replacement"), fixed, perl);
        Kernel kernel = (in, out) ->
                replacement.apply(in[0].texts(), all, out.newTexts(), call.job().monitor());
        return call.apply(DataType.TEXT, kernel, call.textVector("x"));
    }
}
