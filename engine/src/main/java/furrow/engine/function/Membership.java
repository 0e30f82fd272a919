package furrow.engine.function;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.ValueText;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.group.KeyTable;
import furrow.engine.join.Condition;
import furrow.engine.join.Join;
import furrow.engine.join.KeyBits;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.task.Job;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tests against a set or a range of values. */
final class Membership {
    private static final int MOST_ON_HEAP = 1 << 16;

    private Membership() {}

    static void register(Registry.Topic topic) {
        topic.of(Reach.LOOKUP)
                .operator(
                        "%in%",
                        "Whether x is among the values y. It is never missing, and NA is among c(NA).", Membership::in);
        topic.of(Reach.LOOKUP).operator("%chin%", "The same as %in%.", Membership::in);
        topic.of(Reach.LOOKUP)
                .operator(
                        "%notin%", "Whether x is not among the values y.", call -> Logic.not(call.quietly(), in(call)));
        topic.of(Reach.LOOKUP)
                .operator(
                        "%between%",
                        "Whether x is within y, which is c(low, high) or .(low, high), ends included.", call -> {
                            List<Value> ends = Lists.elements(call, call.value("y"));
                            if (ends.size() != 2) {
                                throw FurrowException.value("%between% needs two values, as in x %between% c(1, 5)");
                            }
                            return between(
                                    call,
                                    Values.vector(call.name(), ends.get(0)),
                                    Values.vector(call.name(), ends.get(1)),
                                    true);
                        });
        topic.of(Reach.ROW)
                .add(
                        "between(x, lower, upper, incbounds = TRUE)",
                        "Whether x is from lower to upper. A missing end is no limit.",
                        call -> between(call, call.vector("lower"), call.vector("upper"), call.flag("incbounds")));
        topic.add(
                "match(x, table)",
                "The position of each x among the values of table, or NA.",
                call -> Vector.of(
                        RelabelledColumn.plus(lookUp(call, sought(call, "table"), call.vector("table")), 1),
                        sought(call, "table").groups()));
        topic.alias("chmatch", "match");
    }

    private static Vector between(Invocation call, Vector lower, Vector upper, boolean inclusive) {
        return Logic.and(call, limit(call, inclusive ? ">=" : ">", lower), limit(call, inclusive ? "<=" : "<", upper));
    }

    private static Vector limit(Invocation call, String symbol, Vector end) {
        Builder quiet = call.quietly();
        Vector holds = Comparison.compare(quiet, symbol, call.vector("x"), end);
        Constant fixed = end.constant();
        if (fixed != null && !(fixed.type().isDouble() && Double.isNaN(fixed.number()))) {
            return holds;
        }
        Vector trueOrMissing = Logic.or(
                quiet, Logic.not(quiet, Logic.isMissing(quiet, call.vector("x"))), Vector.missing(DataType.LOGICAL));
        return Logic.or(quiet, holds, Logic.and(quiet, Logic.isMissing(quiet, end), trueOrMissing));
    }

    static Vector in(Invocation call) {
        Vector x = sought(call, "y");
        Vector set =
                call.isNull("y") ? Vector.of(ConstantColumn.missing(x.type()).repeated(0)) : call.vector("y");
        if (set.groups().count() == 1) {
            List<Vector> pair = Casts.unifyKeys(call, x, set);
            Column values = call.column(pair.get(1));
            if (values.type().isText() && values.rows() <= MOST_ON_HEAP) {
                return amongTexts(call, pair.getFirst(), values);
            }
            Kernel kernel = values.type().isText() ? null : numbers(call.job(), values, x.rows());
            if (kernel != null) {
                return call.apply(DataType.LOGICAL, kernel, pair.getFirst());
            }
        }
        return call.apply(DataType.LOGICAL, new IsMissing(false, true), Vector.of(lookUp(call, x, set), x.groups()));
    }

    private static Vector amongTexts(Builder builder, Vector x, Column texts) {
        Kernel byText = textSet(texts);
        Column codes =
                Columns.bounds(builder.job(), RelabelledColumn.plus(texts, 0)).missing()
                        ? null
                        : TextComparison.codesWhere(builder, x, byText);
        Kernel byCode = codes == null ? null : numbers(builder.job(), codes, x.rows());
        return byCode == null
                ? builder.apply(DataType.LOGICAL, byText, x)
                : builder.applyToCodes(DataType.LOGICAL, null, byCode, List.of(x));
    }

    /** Null if they are too many and too far apart. */
    private static @Nullable Kernel numbers(Job job, Column values, long lookups) {
        Kernel bits = values.rows() > NumberSet.FEW ? KeyBits.of(job, values, lookups) : null;
        return bits != null || values.rows() > MOST_ON_HEAP ? bits : new NumberSet(job, values);
    }

    /** The argument x, repeated for each group if the set that it is looked for in differs between them. */
    static Vector sought(Invocation call, String set) {
        long groups = call.isNull(set) ? 1 : call.vector(set).groups().count();
        return groups == 1 ? call.vector("x") : Subset.forEachGroup(call, call.vector("x"), groups);
    }

    /** For each x, the first row of the set that equals it, within the same group. */
    private static Column lookUp(Builder builder, Vector x, Vector set) {
        Job job = builder.job();
        List<Vector> pair = Casts.unifyKeys(builder, x, set);
        List<Condition> conditions = new ArrayList<>();
        conditions.add(
                new Condition(builder.column(pair.get(1)), Condition.Operator.EQUAL, builder.column(pair.get(0))));
        if (set.groups().count() != 1) {
            conditions.add(new Condition(
                    set.groups().ids(job), Condition.Operator.EQUAL, x.groups().ids(job)));
        }
        Column rows = new Join(conditions, null, Join.Matches.FIRST, true, true, null)
                .run(job)
                .xRows();
        return Columns.settle(job, GatheredColumn.of(set.groups().ranks(job), rows));
    }

    private static Kernel textSet(Column values) {
        Set<@Nullable String> set = new HashSet<>();
        for (String text : ValueText.of(values, 0, (int) values.rows(), ZoneOffset.UTC)) {
            set.add(text);
        }
        TextBuffer members = new TextBuffer();
        set.stream().filter(Objects::nonNull).forEach(members::add);
        KeyTable starts = new KeyTable();
        IntStream.range(0, members.size()).forEach(entry -> starts.putIfAbsent(startAndLength(members, entry), 0));
        long ofMissing = set.contains(null) ? 1 : 0;
        return (Kernel.SeeingMissing) (in, out) -> {
            TextBuffer texts = in[0].texts();
            for (int i = 0; i < out.size; i++) {
                in[0].values[i] = startAndLength(texts, i);
            }
            starts.get(in[0], out.size, out.values);
            for (int i = 0; i < out.size; i++) {
                boolean found = texts.length(i) < Long.BYTES
                        ? out.values[i] == 0
                        : out.values[i] == 0 && set.contains(texts.string(i));
                out.values[i] = found ? 1 : 0;
            }
            out.addMissing(in[0]);
            out.replaceMissing(ofMissing);
        };
    }

    /** It tells a text of fewer than eight bytes from all others. */
    private static long startAndLength(TextBuffer texts, int entry) {
        return texts.firstBytes(entry) << Byte.SIZE | Math.min(texts.length(entry), 0xFF);
    }
}
