package furrow.engine.function;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Pools;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.function.UnaryOperator;

/** Choosing among values row by row. */
public final class Choices {
    private Choices() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.ROW)
                .add(
                        "fifelse(test, yes, no, na = NA)",
                        "yes where the test is true, no where it is false, and na where it is missing.",
                        call -> {
                            Vector test = Casts.logical(call, call.vector("test"));
                            Vector chosen = choose(call, test, call.vector("yes"), call.vector("no"));
                            return call.has("na")
                                    ? choose(
                                            call.quietly(),
                                            Logic.isMissing(call.quietly(), test),
                                            call.vector("na"),
                                            chosen)
                                    : chosen;
                        });
        topic.of(Reach.ROW)
                .add(
                        "ifelse(test, yes, no)",
                        "fifelse, but as in R, a single test takes only the first value of yes or no.",
                        call -> {
                            Vector test = Casts.logical(call, call.vector("test"));
                            UnaryOperator<Vector> fit = x -> test.groups().isOneRowEach() ? firstOf(call, x) : x;
                            return choose(call, test, fit.apply(call.vector("yes")), fit.apply(call.vector("no")));
                        });
        topic.add(
                "replace(x, list, values)",
                "x with other values where the condition list is true, or at those positions.",
                call -> {
                    if (call.vector("list").type().equals(DataType.LOGICAL)
                            && call.vector("values").groups().isOneRowEach()) {
                        return choose(
                                call,
                                Logic.isTrue(call.quietly(), call.vector("list")),
                                call.vector("values"),
                                call.vector("x"));
                    }
                    return call.builtin(
                            "[<-",
                            List.of(
                                    call.argument("x").as("x"),
                                    Argument.of(call.value("list")),
                                    call.argument("values").as("value")));
                });
        topic.of(Reach.ROW)
                .add(
                        "fcase(..., default = NA)",
                        "Takes pairs of a test and a value, and gives the value of the first true test.",
                        call -> {
                            List<Vector> parts = call.restVectors();
                            if (parts.size() % 2 != 0) {
                                throw FurrowException.type(
                                        "fcase needs a value after each test. Name the last value `default`.");
                            }
                            Vector result = call.vector("default");
                            for (int at = parts.size() - 2; at >= 0; at -= 2) {
                                result = choose(
                                        call, Logic.isTrue(call.quietly(), parts.get(at)), parts.get(at + 1), result);
                            }
                            return result;
                        });
        topic.of(Reach.ROW)
                .add(
                        "fcoalesce(...)",
                        "The first value that is not missing.",
                        call -> call.restVectors().stream()
                                .reduce((x, y) -> coalesce(call, x, y))
                                .orElseThrow());
        topic.of(Reach.ROW)
                .add("pmin(..., na.rm = FALSE)", "The least of the values in each row.", call -> extreme(call, "<="));
        topic.of(Reach.ROW)
                .add(
                        "pmax(..., na.rm = FALSE)",
                        "The greatest of the values in each row.",
                        call -> extreme(call, ">="));
        topic.add(
                "cut(x, breaks, labels = NULL, include.lowest = FALSE, right = TRUE)",
                "The interval between breaks that x is in, as text; with labels = FALSE, its number. For a time and a unit such as \"week\", the start of that.",
                Intervals::cut);
        topic.add(
                "findInterval(x, vec, rightmost.closed = FALSE, left.open = FALSE)",
                "How many of the rising values vec are at most x; with left.open = TRUE, below it.",
                Intervals::find);
    }

    /** One of two values for each row, in a type that holds both. A missing test gives a missing value. */
    public static Vector choose(Builder builder, Vector test, Vector yes, Vector no) {
        List<Vector> values = Casts.unify(builder, List.of(yes, no));
        List<Vector> inputs = Alignment.align(builder, List.of(test, values.get(0), values.get(1)), false);
        DataType type = values.getFirst().type();
        if (!type.isText()) {
            return builder.applyToCodes(type, null, new Blend(), inputs);
        }
        Groups groups = inputs.getFirst().groups();
        List<Column> texts = Pools.share(builder.job(), builder.columns(inputs.subList(1, 3)));
        List<Vector> codes =
                List.of(inputs.getFirst(), Vector.of(texts.get(0), groups), Vector.of(texts.get(1), groups));
        return builder.applyToCodes(type, texts.getFirst().pool(), new Blend(), codes);
    }

    /** The first value of each group, or a missing one. */
    static Vector firstOf(Builder builder, Vector x) {
        return x.groups().isOneRowEach()
                ? x
                : Subset.of(builder, x.groups(), Vector.of(1L), true).of(builder, x);
    }

    public static Vector coalesce(Builder builder, Vector first, Vector second) {
        if (first.type().equals(DataType.LOGICAL)
                && second.expression().equals(Vector.of(false).expression())) {
            return Logic.isTrue(
                    builder,
                    Alignment.align(builder, List.of(first, second), false).getFirst());
        }
        return choose(builder, Logic.isMissing(builder.quietly(), first), second, first);
    }

    private static Vector extreme(Invocation call, String symbol) {
        boolean skipMissing = call.flag("na.rm");
        return call.restVectors().stream()
                .reduce((x, y) -> {
                    Vector best = choose(call, Comparison.compare(call.quietly(), symbol, x, y), x, y);
                    return skipMissing ? coalesce(call.quietly(), best, coalesce(call.quietly(), x, y)) : best;
                })
                .orElseThrow();
    }

    private record Blend() implements Kernel.SeeingMissing {
        @Override
        public void apply(Batch[] in, Batch out) {
            long[] test = in[0].values;
            long[] yes = in[1].values;
            long[] no = in[2].values;
            long[] result = out.values;
            for (int i = 0, size = out.size; i < size; i++) {
                result[i] = no[i] ^ ((no[i] ^ yes[i]) & -test[i]);
            }
            out.addMissing(in[0]);
            if (in[1].hasMissing || in[2].hasMissing) {
                out.masks().within(test, out.words(), 1, 1, test);
                for (int word = 0; word < out.words(); word++) {
                    out.missing[word] |= (test[word] & in[1].missing[word]) | (~test[word] & in[2].missing[word]);
                }
                out.hasMissing = true;
            }
        }

        @Override
        public Bounds bounds(List<Bounds> in) {
            return in.get(1).union(in.get(2)).orMissing(in.getFirst().missing());
        }
    }
}
