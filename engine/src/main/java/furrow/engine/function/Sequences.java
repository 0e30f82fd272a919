package furrow.engine.function;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin.Nature;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Kernel;
import furrow.engine.kernel.Loops;
import furrow.engine.kernel.RowSet;
import furrow.engine.sort.Sort;
import furrow.engine.sort.SortKey;
import furrow.engine.syntax.Node;
import furrow.engine.task.Job;
import furrow.engine.time.Days;
import furrow.engine.value.Alignment;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Planner;
import furrow.engine.value.Subset;
import furrow.engine.value.Value;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Making vectors, and choosing or ordering their values. */
final class Sequences {
    private static final int LONGEST_IN_TRIAL = 4096;

    private Sequences() {}

    static void register(Registry.Topic topic) {
        topic.add(
                "c(..., recursive = FALSE, use.names = TRUE)",
                "Puts values end to end, or joins lists.",
                Sequences::combine);
        topic.operator(
                ":",
                "The whole numbers from x to y. Between column names, those columns and all between.",
                Sequences::range);
        topic.add(
                "seq_len(n)",
                "1 to n. seq_len(.N) numbers the rows of each group.",
                call -> Windows.rowNumbers(call, ofLength(call, call.vector("n"))));
        topic.add(
                "seq_along(x)",
                "1 to the length of x.",
                call -> Windows.rowNumbers(
                        call,
                        call.value("x") instanceof Vector x
                                ? x.groups()
                                : Groups.single(
                                        Values.items(call.value("x")).values().size())));
        topic.add(
                "seq(from, to, by, length.out)",
                "Numbers, dates or timestamps in equal steps. by may be a text such as \"2 days\" or \"month\".",
                Sequences::seq);
        topic.add("rep(x, times = 1, length.out, each = 1)", "Repeats x, or each of its values.", Sequences::repeat);
        topic.add(
                "append(x, values)",
                "c(x, values).",
                call -> call.builtin("c", List.of(Argument.of(call.value("x")), Argument.of(call.value("values")))));
        topic.add("rev(x)", "The values in reverse order.", call -> {
            Vector x = call.vector("x");
            Vector fromEnd = Arithmetic.apply(
                    call,
                    "-",
                    Arithmetic.apply(call, "+", call.sizes(x.groups()), Vector.of(1L)),
                    Windows.rowNumbers(call, x.groups()));
            return Subset.of(call, x.groups(), fromEnd, true).of(call, x);
        });
        topic.add(
                Nature.QUOTING,
                "order(..., decreasing = FALSE, na.last = TRUE)",
                "The positions that sort the values; -x sorts downward. Ties keep their order. na.last = NA drops missing values.",
                Sequences::order);
        topic.add("sort(x, decreasing = FALSE)", "The values in order, without the missing ones.", call -> {
            Vector x = (Vector) Distinct.complete(call, call.vector("x"));
            Column order = Sort.order(call.job(), List.of(new SortKey(call.column(x), call.flag("decreasing"), true)));
            return Subset.ofRows(call.job(), x.groups(), order).of(call, x);
        });
        topic.add("which(x)", "The positions where x is true.", call -> {
            Vector x = Casts.logical(call, call.vector("x"));
            Vector positions = new Vector(Windows.rowNumbers(call, x.groups()).expression(), x.groups(), x.names());
            return Subset.of(call, x.groups(), x, false).of(call, positions);
        });
    }

    /** The values of the parts end to end, in each group. */
    static Vector concatenate(Builder builder, List<Vector> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        if (parts.stream().allMatch(part -> part.isScalar() && part.isUntypedMissing())) {
            return new Vector(parts.getFirst().expression(), Groups.single(parts.size()));
        }
        Job job = builder.job();
        List<Vector> typed = Casts.unify(builder, parts);
        if (typed.stream().allMatch(part -> part.isScalar() && part.expression() instanceof Constant)) {
            return Vector.of(Constant.column(typed.stream().map(builder::scalar).toList()));
        }
        long count = typed.stream()
                .mapToLong(part -> part.groups().count())
                .filter(own -> own != 1)
                .findFirst()
                .orElse(1);
        List<Vector> spread = typed.stream()
                .map(part -> Subset.forEachGroup(builder, part, count))
                .toList();
        Column values = Columns.stack(job, spread.stream().map(builder::column).toList());
        return count == 1
                ? Vector.of(values)
                : Vector.of(
                        values,
                        Groups.ofIds(
                                Columns.stack(
                                        job,
                                        spread.stream()
                                                .map(part -> part.groups().ids(job))
                                                .toList()),
                                count));
    }

    /** The shape of a vector with n values in each group. For {@code .N}, those are the query's own rows. */
    static Groups ofLength(Invocation call, Vector length) {
        Groups counted = Planner.countedBy(length.expression());
        if (counted != null) {
            return counted;
        }
        Vector lengths = Alignment.oneEachIfSo(call, Casts.wholeNumber(call, length));
        Bounds bounds = Columns.exactBounds(call.job(), call.lazy(lengths));
        if (!lengths.groups().isOneRowEach() || bounds.missing() || bounds.min() < 0) {
            throw FurrowException.value(call.name() + " needs one length, of 0 or more");
        }
        if (call.caller().isTrial() && bounds.max() > LONGEST_IN_TRIAL) {
            throw new Undecided();
        }
        return lengths.isScalar() ? Groups.single(bounds.max()) : Groups.ofSizes(call.job(), call.column(lengths));
    }

    private static Value combine(Invocation call) {
        return Joining.join(call, Lists.of(call.rest()));
    }

    private static Vector range(Invocation call) {
        Vector from = call.vector("x").type().equals(DataType.DATE)
                ? call.vector("x")
                : Casts.wholeNumber(call, call.vector("x"));
        Vector to = call.vector("y").type().equals(DataType.DATE)
                ? call.vector("y")
                : Casts.wholeNumber(call, call.vector("y"));
        Constant first = from.isScalar() ? call.scalar(from) : null;
        if (first != null && first.bits() == 1 && Planner.countedBy(to.expression()) != null) {
            return Windows.rowNumbers(call, ofLength(call, to));
        }
        Builder quiet = call.quietly();
        Vector span = Arithmetic.onIntegers(quiet, "-", DataType.INTEGER, to, from);
        Constant rising = span.isScalar() ? call.scalar(span) : null;
        if (first != null
                && first.type().isNumber()
                && rising != null
                && !rising.missing()
                && rising.bits() >= 0
                && rising.bits() < Long.MAX_VALUE) {
            return Vector.of(new SequenceColumn(first.bits(), rising.bits() + 1));
        }
        Vector length = quiet.apply(
                DataType.INTEGER, Loops.unary(distance -> Math.incrementExact(Math.absExact(distance))), span);
        return steps(call, from, quiet.apply(DataType.INTEGER, Loops.unary(Long::signum), span), length);
    }

    private static Vector seq(Invocation call) {
        Builder quiet = call.quietly();
        if (call.has("from") && call.has("to") && call.has("by") && call.has("length.out")) {
            throw FurrowException.type("seq takes three of from, to, by and length.out, not all four");
        }
        if (call.has("by") && !call.has("to") && !call.has("length.out")) {
            throw FurrowException.type("seq needs `to` or `length.out` to know where to stop");
        }
        if (!call.has("to")
                && !call.has("length.out")
                && call.has("from")
                && !call.vector("from").groups().isOneRowEach()) {
            return Windows.rowNumbers(call, call.vector("from").groups());
        }
        long months = call.has("by") && call.vector("by").type().isText()
                ? Period.of(call, "by").months()
                : 0;
        if (months != 0) {
            return MonthSteps.of(call, months);
        }
        Vector from = call.has("from") ? call.vector("from") : Vector.of(1L);
        if (call.has("length.out")) {
            Vector length = call.vector("length.out");
            Vector gaps = Vector.of(Math.max(1, call.integer("length.out") - 1));
            Vector by = call.has("by")
                    ? step(call)
                    : call.has("to") && call.has("from")
                            ? Arithmetic.apply(quiet, "/", Arithmetic.apply(quiet, "-", call.vector("to"), from), gaps)
                            : Vector.of(1L);
            boolean fromEnd = call.has("to") && !call.has("from");
            Vector back = Arithmetic.apply(quiet, "*", by, Vector.of(call.integer("length.out") - 1));
            return steps(call, fromEnd ? Arithmetic.apply(quiet, "-", call.vector("to"), back) : from, by, length);
        }
        Vector start = call.has("to") ? from : Vector.of(1L);
        Vector span = Arithmetic.apply(quiet, "-", call.has("to") ? call.vector("to") : from, start);
        Vector by = call.has("by")
                ? step(call)
                : Choices.choose(
                        quiet, Comparison.compare(quiet, "<", span, Vector.of(0L)), Vector.of(-1L), Vector.of(1L));
        Vector ratio = Arithmetic.apply(quiet, "/", inSeconds(call, span), inSeconds(call, by));
        // The allowance keeps the last step of seq(0, 0.3, 0.1), which rounding leaves just short.
        Kernel count = Loops.unary(bits -> longBitsToDouble(bits) >= 0 && longBitsToDouble(bits) < 1e15
                ? (long) (longBitsToDouble(bits) + 1e-10) + 1
                : -1);
        return steps(call, start, by, quiet.apply(DataType.INTEGER, count, ratio));
    }

    private static Vector inSeconds(Builder builder, Vector amount) {
        return amount.type().hasUnit() ? TimeArithmetic.seconds(builder, amount) : amount;
    }

    private static Vector step(Invocation call) {
        Vector by = call.vector("by").type().isText() ? Period.of(call, "by").duration() : call.vector("by");
        boolean dates = Stream.of("from", "to")
                .anyMatch(end -> call.has(end) && call.vector(end).type().equals(DataType.DATE));
        return dates && by.type().hasUnit()
                ? Arithmetic.apply(call, "/", inSeconds(call, by), Vector.of((long) Days.SECONDS))
                : by;
    }

    static Vector steps(Invocation call, Vector from, Vector by, Vector length) {
        Groups groups = ofLength(call, length);
        Vector counts = Vector.of(groups.ranks(call.job()), groups);
        return Arithmetic.apply(call.quietly(), "+", from, Arithmetic.apply(call.quietly(), "*", by, counts));
    }

    private static Vector repeat(Invocation call) {
        Builder quiet = call.quietly();
        Vector x = call.vector("x");
        Vector times = call.vector("times");
        if (!call.has("length.out")
                && !times.groups().isOneRowEach()
                && times.groups().count() == x.groups().count()) {
            if (call.has("each")) {
                throw FurrowException.value("rep takes a count for each value in times, or each, but not both");
            }
            Column counts = call.column(Alignment.conform(call, Casts.wholeNumber(call, times), x.groups(), false));
            Bounds bounds = Columns.exactBounds(call.job(), counts);
            if (bounds.missing() || bounds.min() < 0) {
                throw FurrowException.value("rep needs counts of 0 or more");
            }
            return Subset.ofRows(
                            call.job(),
                            x.groups(),
                            Groups.ofSizes(call.job(), counts).ids(call.job()))
                    .of(call, x);
        }
        Vector size = call.sizes(x.groups());
        Vector each = Casts.wholeNumber(call, call.vector("each"));
        Vector length = call.has("length.out")
                ? call.vector("length.out")
                : x.isScalar() && !call.has("each")
                        ? times
                        : Arithmetic.apply(quiet, "*", Arithmetic.apply(quiet, "*", size, each), times);
        Groups groups = ofLength(call, length);
        if (x.groups().isOneRowEach()) {
            return Alignment.conform(call, x, groups, false);
        }
        Vector cycle = Arithmetic.apply(
                quiet, "%%", Arithmetic.apply(quiet, "%/%", Vector.of(groups.ranks(call.job()), groups), each), size);
        return Subset.of(call, x.groups(), Arithmetic.apply(quiet, "+", cycle, Vector.of(1L)), true)
                .of(call, x);
    }

    private static Vector order(Invocation call) {
        Job job = call.job();
        List<Vector> keys = new ArrayList<>();
        List<Boolean> descending = new ArrayList<>();
        for (Argument argument : call.positionalRest()) {
            // The minus is read, not computed, because text has no negative.
            Node negated = argument.node() == null ? null : argument.node().operandOf("-");
            keys.add(Values.vector("order", negated != null ? call.caller().evaluate(negated) : argument.value()));
            descending.add((negated != null) != call.flag("decreasing"));
        }
        List<Vector> aligned = Alignment.align(call, keys, false);
        Groups groups = aligned.getFirst().groups();
        boolean dropMissing = call.vector("na.last").isUntypedMissing();
        boolean missingLast = dropMissing || call.flag("na.last");
        List<Column> columns = call.columns(aligned);
        Column order = Sort.order(
                job,
                IntStream.range(0, columns.size())
                        .mapToObj(k -> new SortKey(columns.get(k), descending.get(k), missingLast))
                        .toList());
        if (dropMissing) {
            Vector complete = Distinct.isComplete(call, aligned);
            order = Columns.flatten(
                    job, GatheredColumn.of(order, RowSet.where(job, GatheredColumn.of(call.column(complete), order))));
        }
        return Vector.of(
                RelabelledColumn.plus(GatheredColumn.of(groups.ranks(job), order), 1), groups.subset(job, order));
    }
}
