package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.value.Subset;
import furrow.engine.value.Vector;

/** Find and replace, in a column that is text in one file and may be numbers or dates in the next. */
final class Replacing {
    private Replacing() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "replaceText(x, old, new, match = \"part\", ignore.case = FALSE)",
                "Replaces each \"part\" of a text that is old, the \"whole\" of one, or each match of a \"regex\". A column of another type in which nothing matches stays as it is.",
                Replacing::replace);
    }

    private static Vector replace(Invocation call) {
        Vector x = call.vector("x");
        Vector texts = call.textVector("x");
        Vector replaced = replaced(call, texts);
        if (x.type().isText()) {
            return replaced;
        }
        if (call.caller().isTrial()) {
            throw new Undecided();
        }
        Vector differs = Choices.coalesce(
                call.quietly(),
                Comparison.compare(call.quietly(), "!=", texts, replaced),
                Logic.not(call.quietly(), Logic.isMissing(call.quietly(), x)));
        if (Subset.of(call.quietly(), x.groups(), differs, false).rowNumbers().rows() == 0) {
            return x;
        }
        // Taking the points out of 1.234,5 is right, and out of the 1234.5 that it was read as is not.
        if (!x.type().equals(DataType.INTEGER)) {
            throw FurrowException.value("this column is of type " + x.type() + ", and no longer spelled as in its file,"
                    + " so text cannot be replaced in it. Import it as text, or do without this step.");
        }
        return replaced;
    }

    private static Vector replaced(Invocation call, Vector texts) {
        String match = call.choice("match", "part", "whole", "regex");
        Vector old = Vector.of(call.text("old"));
        boolean anyCase = call.flag("ignore.case");
        if (match.equals("whole")) {
            Vector same = anyCase
                    ? Comparison.compare(call, "==", call.builtin("tolower", texts), call.builtin("tolower", old))
                    : Comparison.compare(call, "==", texts, old);
            return Choices.choose(call.quietly(), same, call.vector("new"), texts);
        }
        boolean regex = match.equals("regex");
        return call.builtin(
                "gsub",
                old,
                Vector.of(call.text("new")),
                texts,
                Vector.of(anyCase),
                Vector.of(!regex),
                Vector.of(regex));
    }
}
