package furrow.engine.function;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.DataType;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowSet;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;

/** Brings new values to the type of the column that they go into, if that loses nothing. */
public final class Fitting {
    private Fitting() {}

    /** The values in that type if each of them is the same there; else as they are. */
    public static Vector into(Builder builder, Vector values, DataType type) {
        DataType own = values.type();
        if (own.equals(type)) {
            return values;
        }
        if (values.expression() instanceof Constant constant && constant.missing()) {
            return new Vector(Vector.missing(type).expression(), values.groups());
        }
        if (!isPlain(own) || !isPlain(type)) {
            return values;
        }
        Builder quiet = builder.quietly();
        Vector numbers = Casts.number(quiet, values);
        if (type.isDouble()) {
            return Casts.fitsDouble(quiet, numbers) ? Casts.to(quiet, numbers, type) : values;
        }
        double most = type.equals(DataType.LOGICAL) ? 1 : 0x1p53;
        double least = type.equals(DataType.LOGICAL) ? 0 : -most;
        Kernel misfit = Loops.unary(bits -> {
            double value = longBitsToDouble(bits);
            return value == Math.rint(value) && value >= least && value <= most ? 0 : 1;
        });
        Vector misfits = quiet.apply(DataType.LOGICAL, misfit, Casts.to(quiet, numbers, DataType.DOUBLE));
        if (new RowSet(builder.job(), quiet.lazy(misfits)).count() > 0) {
            return values;
        }
        return type.equals(DataType.LOGICAL) ? Casts.logical(quiet, numbers) : Casts.wholeNumber(quiet, numbers);
    }

    private static boolean isPlain(DataType type) {
        return type.isNumber() || type.equals(DataType.LOGICAL);
    }
}
