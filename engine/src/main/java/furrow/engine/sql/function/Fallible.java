package furrow.engine.sql.function;

import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.TextKernels;
import furrow.engine.kernel.Kernel;
import furrow.engine.plan.Formula;
import furrow.engine.value.Builder;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Calls that have no result for some values. Their last argument says in which rows that is an error; in the others it
 * is NULL. So a branch fails only for the rows that take it, and {@code TRY} for none.
 */
final class Fallible {
    private static final String STRICT = "strict";

    private Fallible() {}

    static Formula call(Site site, Builtin function, List<Formula> arguments, boolean lenient) {
        Formula quiet = site.callWith(function, arguments, STRICT, site.of(false));
        if (lenient || Site.constant(quiet) != null) {
            return quiet;
        }
        if (quiet instanceof Formula.Fixed && !site.scalars().isInBranch()) {
            return site.callWith(function, arguments, STRICT, site.of(true));
        }
        List<String> names = new ArrayList<>(Collections.nCopies(arguments.size(), ""));
        names.add(STRICT);
        List<Formula> all = new ArrayList<>(arguments);
        all.add(site.of(true));
        return new Formula.Call(function, names, all, quiet.type(), site.place());
    }

    /**
     * The body of such a call.
     *
     * @param kernel makes missing the rows that have no result, and leaves its inputs as they are
     * @param complaint the message, given the values of the row
     * @param inputs the kernel's, and last the rows in which to fail
     */
    static Vector apply(
            Builder builder, DataType type, Kernel kernel, UnaryOperator<String> complaint, List<Vector> inputs) {
        Kernel checked = (in, out) -> {
            kernel.apply(in, out);
            int row = out.hasMissing ? firstFailure(in, out) : -1;
            if (row >= 0) {
                throw FurrowException.value(complaint.apply(IntStream.range(0, in.length - 1)
                        .mapToObj(k -> shown(builder, inputs.get(k).type(), in[k], row))
                        .collect(Collectors.joining(", "))));
            }
        };
        return builder.apply(type, checked, inputs.toArray(Vector[]::new));
    }

    /** The same values, but NULL wherever the formula would fail. */
    static Formula lenient(Site site, Formula formula) {
        return strictOnlyWhere(site, formula, _ -> site.of(false));
    }

    /** The formula, failing only in some rows. Their test is made for each call that needs it, and is never NULL. */
    static Formula strictOnlyWhere(Site site, Formula formula, Function<Formula, Formula> rows) {
        if (!(formula instanceof Formula.Call call)
                || call.function().reach() == Reach.GROUP
                || call.arguments().isEmpty()) {
            return formula;
        }
        List<Formula> arguments = new ArrayList<>();
        for (Formula argument : call.arguments()) {
            boolean strictness = call.names().get(arguments.size()).equals(STRICT);
            arguments.add(
                    !strictness
                            ? strictOnlyWhere(site, argument, rows)
                            : Site.is(argument, 0) ? argument : Conditions.and(site, argument, rows.apply(call)));
        }
        return new Formula.Call(call.function(), call.names(), arguments, call.type(), call.place());
    }

    private static int firstFailure(Batch[] in, Batch out) {
        for (int word = 0; word < out.words(); word++) {
            long failed = out.missing[word];
            for (Batch input : in) {
                failed &= ~input.missing[word];
            }
            for (; failed != 0; failed &= failed - 1) {
                int row = 64 * word + Long.numberOfTrailingZeros(failed);
                if (in[in.length - 1].values[row] != 0) {
                    return row;
                }
            }
        }
        return -1;
    }

    private static String shown(Builder builder, DataType type, Batch batch, int row) {
        return type.isText()
                ? TextKernels.quote(batch.texts().string(row))
                : CastText.write(type, batch.values[row], builder.zone());
    }
}
