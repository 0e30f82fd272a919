package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Casts;
import furrow.engine.plan.Formula;
import furrow.engine.syntax.QueryException;
import furrow.engine.syntax.Spelling;
import furrow.engine.value.Constant;
import java.util.List;
import java.util.stream.IntStream;

/** The arguments of one call, read as the types that the function needs. */
record Arguments(Site site, String function, List<Formula> values) {
    /** The first of two, whose text is about to lose the second. Only a call that runs can warn. */
    private static final Builtin LOSING_PART = Builtin.unlisted("LOSING PART", Builtin.Reach.ROW, (builder, in) -> {
        Casts.warnOfPercentSign(
                builder, builder.scalar(in.getLast()).text(), in.getFirst().type());
        return in.getFirst();
    });

    Formula get(int index) {
        return values.get(index);
    }

    boolean has(int index) {
        return index < values.size();
    }

    /** Text, to which any other type is converted. */
    Formula text(int index) {
        Constant part = index == 0 && has(1) && get(0).type().isDouble() ? Site.constant(get(1)) : null;
        if (part != null && part.type().isText() && function.matches("(regexp_)?replace|r?trim")) {
            return site.cast(site.call(LOSING_PART, get(0), get(1)), DataType.TEXT);
        }
        return site.cast(get(index), DataType.TEXT);
    }

    List<Formula> texts() {
        return IntStream.range(0, values.size()).mapToObj(this::text).toList();
    }

    Formula integer(int index) {
        Formula value = typed(index, DataType.INTEGER);
        if (value.type().isDecimal() && value.type().places() == 0) {
            return site.relabel(value, DataType.INTEGER);
        }
        return require(index, value, value.type().equals(DataType.INTEGER), "a whole number");
    }

    /** An integer, a decimal or a double. A logical counts as an integer. */
    Formula number(int index) {
        Formula value = typed(index, Site.isNull(get(index)) ? DataType.INTEGER : DataType.DOUBLE);
        return value.type().equals(DataType.LOGICAL)
                ? site.cast(value, DataType.INTEGER)
                : require(index, value, value.type().isQuantity(), "a number");
    }

    Formula doubles(int index) {
        return site.cast(number(index), DataType.DOUBLE);
    }

    Formula logical(int index) {
        return Conditions.logical(site, get(index));
    }

    /** A date or a timestamp. */
    Formula moment(int index) {
        Formula value = typed(index, SqlType.TIMESTAMP);
        return require(index, value, Casts.isMoment(value.type()), "a date or a timestamp");
    }

    /** A date, a timestamp, a time of day or an interval. */
    Formula time(int index) {
        return get(index).type().hasUnit() ? get(index) : moment(index);
    }

    IntervalParts interval(int index) {
        Formula value = typed(index, SqlType.INTERVAL);
        return Intervals.partsOf(site, require(index, value, value.type().is(Kind.DURATION), "an interval"));
    }

    /** An argument as the method for its type gives it. */
    Formula as(int index, DataType type) {
        return type.isText() ? text(index) : type.isDouble() ? doubles(index) : integer(index);
    }

    /** A text that is the same for all rows. */
    String word(int index) {
        return setting(index, text(index)).text();
    }

    /** The value of a formula that is made of an argument, which must be the same for all rows. */
    Constant setting(int index, Formula value) {
        Constant constant = Site.constant(value);
        if (constant == null) {
            throw failure(index, " needs a constant here, and not NULL");
        }
        return constant;
    }

    private Formula typed(int index, DataType type) {
        return Site.isNull(get(index)) || Site.isQuoted(get(index)) ? site.cast(get(index), type) : get(index);
    }

    private Formula require(int index, Formula value, boolean suits, String wanted) {
        if (!suits) {
            throw failure(index, " needs " + wanted + " here, not " + SqlType.nameOf(value.type()) + ". Use CAST.");
        }
        return value;
    }

    private FurrowException failure(int index, String problem) {
        return new QueryException(
                FurrowException.Category.TYPE,
                Spelling.quote(function) + problem,
                get(index).place());
    }
}
