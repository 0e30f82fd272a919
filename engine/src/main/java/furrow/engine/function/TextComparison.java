package furrow.engine.function;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.PartedPool;
import furrow.engine.column.Pieces;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.TextPool;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Within;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Expression;
import furrow.engine.value.Vector;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compares texts by code point. */
final class TextComparison {
    private TextComparison() {}

    static Vector compare(Builder builder, String symbol, Vector x, Vector y) {
        Within signs = Comparison.range(symbol, BigDecimal.ZERO);
        Constant constant = y.constant();
        if (constant == null) {
            Kernel kernel = (in, out) -> {
                TextBuffer left = in[0].texts();
                TextBuffer right = in[1].texts();
                for (int i = 0; i < out.size; i++) {
                    out.values[i] = holds(signs, left.compare(i, right, i));
                }
            };
            return builder.apply(DataType.LOGICAL, kernel, x, y);
        }
        TextBuffer wanted = new TextBuffer();
        wanted.add(constant.text());
        boolean equality = symbol.equals("==");
        Kernel kernel = (in, out) -> {
            TextBuffer texts = in[0].texts();
            for (int i = 0; i < out.size; i++) {
                out.values[i] =
                        equality && texts.length(i) != wanted.length(0) ? 0 : holds(signs, texts.compare(i, wanted, 0));
            }
        };
        TextPool pool = x.expression() instanceof Expression.Data(Column column) ? column.pool() : null;
        if (pool instanceof PartedPool parted) {
            Kernel skipping = kernel.bounded(in -> new Bounds(
                    0,
                    parted.mayHold(in.getFirst(), range -> mayHold(signs, range, wanted)) ? 1 : 0,
                    in.getFirst().missing()));
            return builder.apply(DataType.LOGICAL, skipping, x);
        }
        Column codes = equality ? codesWhere(builder, x, kernel) : null;
        if (codes == null) {
            return builder.apply(DataType.LOGICAL, kernel, x);
        }
        long code = codes.rows() == 0 ? -1 : Columns.get(codes, 0);
        return builder.applyToCodes(DataType.LOGICAL, null, new Within(code, code), List.of(x));
    }

    /**
     * The codes of the texts that pass a test, if the values are in a dictionary; else null. The rows can then be tested
     * as integers, and blocks be skipped.
     */
    static @Nullable Column codesWhere(Builder builder, Vector x, Kernel test) {
        TextPool pool = x.expression() instanceof Expression.Data(Column column) ? column.pool() : null;
        return pool == null || pool instanceof PartedPool || !pool.isDistinct() || pool.size() > x.rows()
                ? null
                : RowSet.where(builder.job(), DerivedColumn.of(DataType.LOGICAL, test, pool.entries()));
    }

    /** Whether some text of a range may compare so with the only text of a buffer. */
    private static boolean mayHold(Within signs, Pieces.TextRange range, TextBuffer text) {
        byte[] bytes = Arrays.copyOf(text.bytes(), text.length(0));
        return Integer.signum(Arrays.compareUnsigned(range.least(), bytes)) <= signs.high()
                && Integer.signum(Arrays.compareUnsigned(range.greatest(), bytes)) >= signs.low();
    }

    private static int holds(Within signs, int comparison) {
        return comparison >= signs.low() && comparison <= signs.high() ? 1 : 0;
    }
}
