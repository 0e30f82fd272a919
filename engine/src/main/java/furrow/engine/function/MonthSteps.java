package furrow.engine.function;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.time.Days;
import furrow.engine.value.Builder;
import furrow.engine.value.Subset;
import furrow.engine.value.Vector;

/** {@code seq} by months, quarters and years. As in R, a day that a month lacks runs over into the next. */
final class MonthSteps {
    private MonthSteps() {}

    static Vector of(Invocation call, long months) {
        Builder quiet = call.quietly();
        Vector start = call.vector(call.has("from") ? "from" : "to");
        if (!Casts.isMoment(start.type())) {
            throw FurrowException.type("steps of months need a date or a timestamp, not " + start.describe()
                    + ". Convert it with as.Date().");
        }
        Vector length = call.has("length.out") ? call.vector("length.out") : count(call, months);
        Vector first = Vector.of(call.has("from") ? 0 : months * (1 - call.integer("length.out")));
        Vector moved = move(call, start, Sequences.steps(call, first, Vector.of(months), length));
        if (call.has("length.out")) {
            return moved;
        }
        Vector within = Comparison.compare(quiet, months > 0 ? "<=" : ">=", moved, call.vector("to"));
        return Subset.of(call, moved.groups(), within, false).of(call, moved);
    }

    /** How many steps begin in the month of {@code to} or before it. */
    private static Vector count(Invocation call, long months) {
        Builder quiet = call.quietly();
        Kernel count = Loops.binary((from, to) -> {
            long steps = Math.floorDiv(Days.monthOf(to) - Days.monthOf(from), months);
            return steps < 0 ? -1 : steps + 1;
        });
        return quiet.apply(
                DataType.INTEGER,
                count,
                TimeText.date(quiet, call.vector("from")),
                TimeText.date(quiet, call.vector("to")));
    }

    private static Vector move(Builder builder, Vector start, Vector months) {
        Builder quiet = builder.quietly();
        boolean instant = start.type().is(DataType.Kind.INSTANT);
        Vector clock = instant ? Clocks.reading(quiet, start, builder.zone()) : start;
        long perDay =
                start.type().isTimestamp() ? Days.SECONDS * start.type().unit().perSecond() : 1;
        Kernel kernel = Loops.binary((ticks, more) -> {
            long day = Math.floorDiv(ticks, perDay);
            long later = Days.ofMonth(Math.addExact(Days.monthOf(day), more), (int) (Days.civil(day) & 31));
            return Math.addExact(ticks, Math.multiplyExact(later - day, perDay));
        });
        Vector moved = builder.apply(clock.type(), kernel, clock, months);
        return instant ? Clocks.instant(quiet, moved, builder.zone()) : moved;
    }
}
