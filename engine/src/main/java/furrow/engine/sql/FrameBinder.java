package furrow.engine.sql;

import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.plan.Formula;
import furrow.engine.plan.WindowCall;
import furrow.engine.sql.function.Scalars;
import furrow.engine.sql.tree.Ordering;
import furrow.engine.sql.tree.Over;
import furrow.engine.sql.tree.Term;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import furrow.engine.value.Constant;
import furrow.engine.window.Frame;
import furrow.engine.window.Frame.Exclusion;
import furrow.engine.window.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Binds the frame of one window. */
final class FrameBinder {
    private static final Over.Frame UP_TO_PEERS = new Over.Frame(
            Over.Unit.RANGE,
            new Over.Edge(Over.Direction.PRECEDING, null),
            new Over.Edge(Over.Direction.CURRENT, null),
            Exclusion.NO_OTHERS);

    private final Scalars scalars;
    private final List<Ordering> order;
    private final Function<Term, Formula> operand;
    private final List<Formula> limits = new ArrayList<>();
    private final Frame frame;
    private final Place call;

    FrameBinder(Scalars scalars, Over over, Function<Term, Formula> operand, Place call) {
        this.scalars = scalars;
        this.operand = operand;
        this.call = call;
        order = over.order();
        Over.Frame written = Objects.requireNonNullElse(over.frame(), UP_TO_PEERS);
        if (written.start().direction().compareTo(written.end().direction()) > 0
                || written.start().equals(new Over.Edge(Over.Direction.FOLLOWING, null))
                || written.end().equals(new Over.Edge(Over.Direction.PRECEDING, null))) {
            throw new QueryException(FurrowException.Category.SYNTAX, "this frame ends before it starts", call);
        }
        frame = new Frame(
                edge(written.unit(), written.start()), edge(written.unit(), written.end()), written.exclusion());
    }

    boolean isWhole() {
        return frame.equals(Frame.WHOLE);
    }

    /** A call over this frame. */
    WindowCall call(WindowFunction function, List<Formula> arguments, boolean ignoresMissing, DataType type) {
        return new WindowCall(function, arguments, ignoresMissing, frame, List.copyOf(limits), type, call);
    }

    static long count(Scalars scalars, Formula written, long least, String what) {
        Constant count = scalars.cast(written, DataType.INTEGER, written.place()) instanceof Formula.Fixed fixed
                ? fixed.value().constant()
                : null;
        if (count == null || count.bits() < least) {
            throw new QueryException(
                    FurrowException.Category.TYPE,
                    what + " must be " + least + " or more, and the same for all rows",
                    written.place());
        }
        return count.bits();
    }

    private Frame.Edge edge(Over.Unit unit, Over.Edge edge) {
        Frame.Step step = unit == Over.Unit.ROWS ? Frame.Step.ROWS : Frame.Step.PEERS;
        Term distance = edge.distance();
        if (distance == null) {
            // Without an order, all rows are peers.
            return edge.direction() != Over.Direction.CURRENT || (step == Frame.Step.PEERS && order.isEmpty())
                    ? Frame.Edge.UNBOUNDED
                    : new Frame.Edge(step, 0);
        }
        int sign = edge.direction() == Over.Direction.PRECEDING ? -1 : 1;
        if (unit != Over.Unit.RANGE) {
            return new Frame.Edge(step, sign * count(scalars, operand.apply(distance), 0, "a frame's distance"));
        }
        addLimit(distance, sign);
        return new Frame.Edge(Frame.Step.VALUE, sign);
    }

    private void addLimit(Term distance, int sign) {
        Place place = distance.place();
        DataType type =
                order.size() == 1 ? operand.apply(order.getFirst().value()).type() : DataType.TEXT;
        if (type.isText() || type.equals(DataType.LOGICAL)) {
            throw new QueryException(
                    FurrowException.Category.TYPE,
                    "a distance in RANGE needs an ORDER BY of one number, date or time. To count rows, use ROWS.",
                    place);
        }
        if (distance instanceof Term.Literal literal && literal.kind() == Term.Literal.Kind.NULL) {
            throw new QueryException(FurrowException.Category.TYPE, "a frame's distance cannot be NULL", place);
        }
        Term key = order.getFirst().value();
        if (type.is(DataType.Kind.TIME)) {
            // A time of day would wrap around at midnight.
            Term day = new Term.Literal(Term.Literal.Kind.TEXT, "1970-01-01", place);
            key = new Term.Call("+", place, new Term.Cast(day, "date", false, place), key);
        }
        // PostgreSQL's users leave out the word INTERVAL.
        Term amount = distance instanceof Term.Literal literal
                        && literal.kind() == Term.Literal.Kind.TEXT
                        && !type.isQuantity()
                ? new Term.Interval(distance, "", place)
                : distance;
        Formula limit = operand.apply(
                new Term.Call((sign < 0) == order.getFirst().descending() ? "+" : "-", place, key, amount));
        limits.addAll(List.of(scalars.cast(operand.apply(key), limit.type(), place), limit));
    }
}
