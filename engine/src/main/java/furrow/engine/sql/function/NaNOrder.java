package furrow.engine.sql.function;

import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.function.Builtin;
import furrow.engine.function.Casts;
import furrow.engine.function.Comparison;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.LazyColumn;
import furrow.engine.kernel.Loops;
import furrow.engine.plan.Formula;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Expression;
import furrow.engine.value.Planner;
import furrow.engine.value.Vector;

/** Compares as DuckDB does, for which NaN equals itself and is greater than any number. */
final class NaNOrder {
    private static final Builtin RANK =
            Builtin.unlisted("RANK", Builtin.Reach.ROW, (builder, in) -> rank(builder, in.getFirst()));
    private static final Builtin UNRANK = Builtin.unlisted(
            "UNRANK",
            Builtin.Reach.ROW,
            (builder, in) -> builder.quietly().apply(DataType.DOUBLE, Loops.unary(Bounds::ordered), in.getFirst()));

    private NaNOrder() {}

    /** Doubles as integers in the same order, among which NaN is one more value. Other types stay as they are. */
    static Formula ranked(Site site, Formula value) {
        return value.type().isDouble() ? site.call(RANK, value) : value;
    }

    /** The values of this type that {@link #ranked} was given. */
    static Formula unranked(Site site, Formula rank, DataType type) {
        return type.isDouble() ? Casting.styled(site, site.call(UNRANK, rank), type.style()) : rank;
    }

    /** The symbol is the bracket language's, and so is the comparison if there can be no NaN. */
    static Vector compare(Builder builder, String symbol, Vector x, Vector y) {
        if (!mayBeNaN(x) && !mayBeNaN(y)) {
            return Comparison.compare(builder, symbol, x, y);
        }
        Constant limit = y.constant();
        return limit == null || mayBeNaN(y) || symbol.equals("!=")
                ? Comparison.compare(builder, symbol, rank(builder, x), rank(builder, y))
                : builder.apply(
                        DataType.LOGICAL,
                        new Limit(
                                Comparison.doublesWithin(
                                        symbol,
                                        builder.scalar(Casts.to(builder, y, DataType.DOUBLE))
                                                .number()),
                                symbol.startsWith(">")),
                        x);
    }

    /** A file's statistics do not count NaN. Its doubles are taken for numbers, or no block could be skipped. */
    private static boolean mayBeNaN(Vector side) {
        return side.type().isDouble()
                && switch (side.expression()) {
                    case Constant constant -> Double.isNaN(constant.number());
                    case Expression.Data(Column column) when LazyColumn.under(column) != null -> false;
                    case Expression other -> IsMissing.allowsNaN(Planner.knownBounds(other));
                };
    }

    private static Vector rank(Builder builder, Vector numbers) {
        Kernel kernel =
                Loops.unary(bits -> Bounds.ordered(Double.doubleToLongBits(Double.longBitsToDouble(bits) + 0.0)));
        return builder.quietly().apply(DataType.INTEGER, kernel, Casts.to(builder, numbers, DataType.DOUBLE));
    }

    /** Gives an answer for the rows that a test of a range leaves open because they are NaN. */
    private record Limit(Kernel range, boolean passesNaN) implements Kernel.Test {
        @Override
        public void apply(Batch[] in, Batch out) {
            Batch answers = in[0].child(1);
            answers.reset(out.size);
            range.apply(in, answers);
            for (int word = 0; word < out.words(); word++) {
                out.values[word] = passesNaN
                        ? answers.values[word] | answers.missing[word]
                        : answers.values[word] & ~answers.missing[word];
            }
        }
    }
}
