package furrow.engine.pushdown;

import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;
import static java.lang.Double.doubleToRawLongBits;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.database.Product;
import furrow.engine.function.Builtin;
import furrow.engine.function.Casts;
import furrow.engine.group.Groups;
import furrow.engine.plan.Formula;
import furrow.engine.regex.Regex;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.Quirk;
import furrow.engine.remote.Sql;
import furrow.engine.syntax.Place;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates formulas. Whatever it does not know to mean the same is {@link NotPushable}. */
final class Formulas {
    private static final int LONGEST_LIST = 1000;

    final Product product;
    private final List<Sql> columns;
    private final BiFunction<String, Place, Builder> builders;

    Formulas(List<Sql> columns, Product product, BiFunction<String, Place, Builder> builders) {
        this.columns = columns;
        this.product = product;
        this.builders = builders;
    }

    Sql of(Formula formula) {
        Sql sql = switch (formula) {
            case Formula.Reference column -> columns.get(column.position());
            case Formula.Fixed fixed -> Sql.of(builderAt(fixed).scalar(fixed.value()), product);
            case Formula.Outer _, Formula.Subquery _ -> null;
            case Formula.Count _ -> Sql.of(INTEGER, "count(*)");
            case Formula.Call call
            when call.function().reach() == Builtin.Reach.GROUP -> new Aggregations(this).of(call);
            case Formula.Call call -> call.names().stream().allMatch(String::isEmpty) ? call(call) : null;
        };
        if (sql == null || sql.type().kind() != formula.type().kind()) {
            throw new NotPushable("`" + formula.place().summary() + "`");
        }
        return sql;
    }

    Sql test(Formula formula) {
        if (!formula.type().equals(LOGICAL)) {
            throw new NotPushable("`" + formula.place().summary() + "` as a condition");
        }
        return of(formula);
    }

    /** Equality as in a join, where missing matches missing. Spelled so that a server can still hash it. */
    static Sql sameKey(Sql left, Sql right, Product product) {
        if (left.type().kind() != right.type().kind() || left.type().isDouble()) {
            throw new NotPushable("a join on doubles, or on columns of different types");
        }
        Sql any = Sql.of(new Constant(left.type(), 0, false, ""), product);
        return Sql.of(
                LOGICAL, "coalesce({0}, {2}) = coalesce({1}, {2}) and ({0} is null) = ({1} is null)", left, right, any);
    }

    private Builder builderAt(Formula formula) {
        return builders.apply("", formula.place());
    }

    private @Nullable Sql call(Formula.Call call) {
        String function = call.function().name();
        List<Formula> operands = call.arguments();
        return switch (operands.size()) {
            case 1 -> unary(function, call.type(), operands.get(0));
            case 2 -> binary(function, call.type(), operands.get(0), operands.get(1));
            case 3 -> ternary(function, operands.get(0), operands.get(1), operands.get(2));
            default -> null;
        };
    }

    private @Nullable Sql unary(String function, DataType result, Formula operand) {
        Sql x = of(operand);
        DataType type = x.type();
        boolean number = type.isNumber();
        return switch (function) {
            case "!" -> Sql.of(LOGICAL, "not {0}", test(operand));
            case "is.na" -> Sql.of(LOGICAL, "{0} is null", x.withoutNaN(product));
            case "-" -> number ? Sql.of(result, "- {0}", x.as(result)) : null;
            case "abs" -> number ? Sql.of(result, "abs({0})", x.as(result)) : null;
            case "floor", "ceiling" -> type.isDouble() ? Sql.of(type, function + "({0})", x) : null;
            case "sqrt" ->
                number
                        ? Sql.of(
                                DOUBLE,
                                "case when {0} < 0 then {1} else sqrt({0}) end",
                                x.as(DOUBLE),
                                number(Double.NaN))
                        : null;
            case "as.numeric", "as.double" -> Casts.isNumeric(type) ? x.as(DOUBLE) : null;
            case "as.integer" -> type.equals(LOGICAL) || type.equals(INTEGER) ? x.as(INTEGER) : null;
            case "nchar" -> type.isText() ? Sql.of(INTEGER, "length({0})", x) : null;
            case "year", "quarter", "month", "mday", "hour", "minute" ->
                partOfTime(function, x, builderAt(operand).zone().normalized());
            default -> null;
        };
    }

    private @Nullable Sql partOfTime(String function, Sql x, ZoneId zone) {
        boolean ofDay = function.equals("hour") || function.equals("minute");
        Sql clock = x;
        if (x.type().is(DataType.Kind.INSTANT)) {
            // PostgreSQL reads an offset's sign the other way round, and some names as abbreviations.
            String name = zone.equals(ZoneOffset.UTC) ? "UTC" : zone.getId();
            if (!name.matches("UTC|\\w+/[\\w/-]+")) {
                return null;
            }
            clock = Sql.of(x.type(), "{0} at time zone '" + name + "'", x);
        }
        if (!x.type().isTimestamp() && (!x.type().is(DataType.Kind.DATE) || ofDay)) {
            return null;
        }
        Sql part = Sql.of(INTEGER, "cast(extract(" + function.replace("mday", "day") + " from {0}) as bigint)", clock);
        // PostgreSQL has no year 0.
        return function.equals("year") && product == Product.POSTGRESQL
                ? Sql.of(INTEGER, "{0} + cast({0} < 0 as integer)", part)
                : part;
    }

    private @Nullable Sql binary(String function, DataType result, Formula left, Formula right) {
        return switch (function) {
            case "&", "|" ->
                Sql.of(LOGICAL, function.equals("&") ? "{0} and {1}" : "{0} or {1}", test(left), test(right));
            case "==", "!=", "<", "<=", ">", ">=" -> compare(function, left, right);
            case "+", "-", "*", "/", "^", "%%", "%/%" -> arithmetic(function, result, of(left), right);
            case "%in%", "%chin%" -> among(of(left), right);
            case "%notin%" -> Sql.of(LOGICAL, "not {0}", among(of(left), right));
            case "%between%" -> between(left, values(right));
            case "%like%", "%flike%" -> contains(of(left), right, function.equals("%flike%"));
            case "grepl" -> contains(of(right), left, false);
            case "startsWith" ->
                of(left).type().isText() && of(right).type().isText()
                        ? Sql.of(LOGICAL, "substr({0}, 1, length({1})) = {1}", of(left), of(right))
                        : null;
            case "fcoalesce" -> {
                List<Sql> pair = choices(left, right);
                yield Sql.of(
                        pair.getFirst().type(),
                        "coalesce({0}, {1})",
                        pair.getFirst().withoutNaN(product),
                        pair.getLast());
            }
            default -> null;
        };
    }

    private @Nullable Sql ternary(String function, Formula first, Formula second, Formula third) {
        return switch (function) {
            case "fifelse", "ifelse" -> {
                List<Sql> pair = choices(second, third);
                yield Sql.of(
                        pair.getFirst().type(),
                        "case when {0} then {1} when not {0} then {2} end",
                        test(first),
                        pair.getFirst(),
                        pair.getLast());
            }
            case "between" ->
                between(
                        first,
                        Stream.of(second, third)
                                .flatMap(limit -> values(limit).stream())
                                .toList());
            case "substr", "substring" -> {
                List<Constant> range = Stream.of(second, third)
                        .flatMap(end -> values(end).stream())
                        .toList();
                boolean plain = range.size() == 2
                        && range.stream()
                                .allMatch(end -> end.type().equals(INTEGER)
                                        && !end.missing()
                                        && end.bits() >= 1
                                        && end.bits() < 1 << 30);
                yield plain && of(first).type().isText()
                        ? Sql.of(
                                DataType.TEXT,
                                "substr({0}, " + range.get(0).bits() + ", "
                                        + Math.max(
                                                0,
                                                range.get(1).bits()
                                                        - range.get(0).bits()
                                                        + 1) + ")",
                                of(first))
                        : null;
            }
            default -> null;
        };
    }

    private @Nullable Sql arithmetic(String symbol, DataType type, Sql x, Formula right) {
        Sql y = of(right);
        if (!Casts.isNumeric(x.type()) || !Casts.isNumeric(y.type())) {
            return null;
        }
        if (type.isDecimal()) {
            return symbol.matches("[-+*]") && x.type().isQuantity() && y.type().isQuantity()
                    ? Sql.of(type, "{0} " + symbol + " {1}", x, y)
                    : null;
        }
        boolean doubles = type.isDouble();
        if (!x.type().isDouble()
                && !y.type().isDouble()
                && (x.type().isDecimal() || y.type().isDecimal())) {
            return null;
        }
        return switch (symbol) {
            case "/" -> divide(x, y);
            case "^" ->
                right instanceof Formula.Fixed power
                                && builderAt(power).scalar(power.value()).number() == 2
                                && doubles
                        ? Sql.of(type, "{0} * {0}", x.as(type))
                        : null;
            case "%%" -> doubles ? null : remainder(x, y);
            case "%/%" ->
                doubles
                        ? null
                        : Sql.of(
                                INTEGER, "({0} - {2}) / nullif({1}, 0)", x.as(INTEGER), y.as(INTEGER), remainder(x, y));
            default -> Sql.of(type, "{0} " + symbol + " {1}", x.as(type), y.as(type));
        };
    }

    /** Dividing by zero gives an infinity or NaN, where PostgreSQL would fail. Only atan2 tells -0 from 0. */
    Sql divide(Sql x, Sql y) {
        String infinity = y.type().isDouble() ? "{2} * atan2({1}, -1)" : "{2}";
        return Sql.of(
                DOUBLE,
                "case when {1} = 0 then {0} * " + infinity + " else {0} / nullif({1}, 0) end",
                x.as(DOUBLE),
                y.as(DOUBLE),
                number(Double.POSITIVE_INFINITY));
    }

    Sql number(double value) {
        return Sql.of(new Constant(DOUBLE, doubleToRawLongBits(value), false, ""), product);
    }

    /** With the sign of the divisor. */
    private static Sql remainder(Sql x, Sql y) {
        Sql towardZero = Sql.of(INTEGER, "{0} % nullif({1}, 0)", x.as(INTEGER), y.as(INTEGER));
        return Sql.of(
                INTEGER,
                "case when {0} <> 0 and ({0} < 0) <> ({1} < 0) then {0} + {1} else {0} end",
                towardZero,
                y.as(INTEGER));
    }

    private Sql compare(String symbol, Formula left, Formula right) {
        List<Sql> pair = operands(left, right);
        return compare(symbol, pair.getFirst(), pair.getLast());
    }

    private Sql compare(String symbol, Sql left, Sql right) {
        boolean equality = symbol.equals("==") || symbol.equals("!=");
        String test = "{0} " + (symbol.equals("==") ? "=" : symbol.equals("!=") ? "<>" : symbol) + " {1}";
        List<Sql> pair = alike(left, right);
        BinaryOperator<Sql> plain = (x, y) -> Sql.of(
                LOGICAL, test, (equality ? x : x.byCodePoint(product)).withoutNaN(product), y.withoutNaN(product));
        Sql x = pair.getFirst();
        Sql y = pair.getLast();
        if (left.type().isNumber() && right.type().isNumber() && !left.type().equals(right.type())) {
            // An integer that is rounded to the double may still differ from it.
            return Sql.of(
                    LOGICAL,
                    "case when {0} = {1} then {2} else {3} end",
                    x,
                    y,
                    plain.apply(whole(left), whole(right)),
                    plain.apply(x, y));
        }
        if (x.type().isText() ? !symbol.equals("==") : symbol.equals("!=")) {
            return plain.apply(x, y);
        }
        return y.quirk() == Quirk.NONE
                ? x.indexed(own -> plain.apply(own, y))
                : x.quirk() == Quirk.NONE ? y.indexed(own -> plain.apply(x, own)) : plain.apply(x, y);
    }

    /** An integer, or a whole double of at most 2^63, as an exact number. */
    private static Sql whole(Sql x) {
        return !x.type().isDouble()
                ? x
                : Sql.of(
                        INTEGER,
                        "case when abs({0}) < 9223372036854775808e0 then {1}"
                                + " when {0} < 0 then -9223372036854775808.0 else 9223372036854775808.0 end",
                        x,
                        x.as(INTEGER));
    }

    private @Nullable Sql between(Formula operand, List<Constant> limits) {
        Sql x = of(operand);
        if (limits.size() != 2 || limits.stream().anyMatch(limit -> limit.missing() || isNaN(limit))) {
            return null;
        }
        return Sql.of(
                LOGICAL,
                "{0} and {1}",
                compare(">=", x, like(x, Vector.of(limits.getFirst()), operand)),
                compare("<=", x, like(x, Vector.of(limits.getLast()), operand)));
    }

    private Sql among(Sql x, Formula list) {
        List<Constant> values = values(list);
        List<Sql> members = new ArrayList<>();
        for (Constant value : values) {
            if (!value.missing()) {
                if (isNaN(value)) {
                    throw new NotPushable("%in% with NaN");
                }
                Sql member = like(x, Vector.of(value), list);
                List<Sql> pair = alike(x, member);
                if (!pair.getFirst().type().equals(x.type()) || isRounded(member, pair.getLast())) {
                    throw new NotPushable("%in% with values of another type");
                }
                members.add(pair.getLast());
            }
        }
        String slots = IntStream.rangeClosed(1, members.size())
                .mapToObj(k -> "{" + k + "}")
                .collect(Collectors.joining(", "));
        Sql listed = members.isEmpty()
                ? Sql.of(LOGICAL, "false")
                : x.indexed(own -> Sql.of(
                        LOGICAL,
                        "{0} in (" + slots + ")",
                        Stream.concat(Stream.of(own), members.stream()).toArray(Sql[]::new)));
        return Sql.of(
                LOGICAL,
                values.stream().anyMatch(Constant::missing) ? "{0} is null or {1}" : "{0} is not null and {1}",
                x,
                listed);
    }

    /** Only plain text, perhaps anchored at its start: each server has regular expressions of its own. */
    private @Nullable Sql contains(Sql x, Formula pattern, boolean fixed) {
        List<Constant> given = values(pattern);
        if (given.size() != 1
                || given.getFirst().missing()
                || !given.getFirst().type().isText()
                || !x.type().isText()) {
            return null;
        }
        boolean anchored = !fixed && given.getFirst().text().startsWith("^");
        String text = given.getFirst().text().substring(anchored ? 1 : 0);
        return Regex.isLiteral(text, false, fixed)
                ? Sql.of(
                        LOGICAL,
                        "coalesce(strpos({0}, {1}), 0) " + (anchored ? "= 1" : "> 0"),
                        x,
                        Sql.of(new Constant(DataType.TEXT, 0, false, text), product))
                : null;
    }

    private List<Constant> values(Formula formula) {
        if (!(formula instanceof Formula.Fixed list) || list.value().rows() > LONGEST_LIST) {
            throw new NotPushable("`" + formula.place().summary() + "` in place of at most 1,000 fixed values");
        }
        Column column = builderAt(list).column(list.value());
        return LongStream.range(0, column.rows())
                .mapToObj(row -> Constant.at(column, row))
                .toList();
    }

    /** Two values to choose between, in one type. Here it is a failure if one would lose digits, which a server hides. */
    private List<Sql> choices(Formula left, Formula right) {
        List<Sql> given = operands(left, right);
        List<Sql> pair = alike(given.getFirst(), given.getLast());
        if (isRounded(given.getFirst(), pair.getFirst()) || isRounded(given.getLast(), pair.getLast())) {
            throw new NotPushable("a choice between doubles and exact numbers");
        }
        return pair;
    }

    private static boolean isNaN(Constant value) {
        return value.type().isDouble() && Double.isNaN(value.number());
    }

    private static boolean isRounded(Sql before, Sql after) {
        return after.type().isDouble()
                && (before.type().equals(INTEGER) || before.type().isDecimal());
    }

    /** A fixed value is read as the other's type, as a date between quotes is. */
    private List<Sql> operands(Formula left, Formula right) {
        return List.of(operand(left, right), operand(right, left));
    }

    private Sql operand(Formula own, Formula other) {
        return own instanceof Formula.Fixed fixed ? like(of(other), fixed.value(), fixed) : of(own);
    }

    private Sql like(Sql model, Vector value, Formula written) {
        Builder builder = builderAt(written);
        Vector rows = Vector.of(ConstantColumn.missing(model.type()).repeated(0), Groups.single(0));
        Constant fixed = builder.scalar(Casts.comparable(builder, rows, value).getLast());
        Sql sql = Sql.of(fixed, product);
        boolean small = fixed.type().equals(INTEGER) && Math.abs(fixed.number()) < 0x1p53;
        return small && model.type().isDouble() ? sql.as(DOUBLE) : sql;
    }

    private static List<Sql> alike(Sql x, Sql y) {
        if (x.type().kind() == y.type().kind()) {
            return List.of(x, y);
        }
        if (!Casts.isNumeric(x.type()) || !Casts.isNumeric(y.type())) {
            throw new NotPushable("mixing a " + x.type() + " with a " + y.type());
        }
        DataType wider = x.type().isDouble() || y.type().isDouble()
                ? DOUBLE
                : x.type().isDecimal() ? x.type() : y.type().isDecimal() ? y.type() : INTEGER;
        return Stream.of(x, y)
                .map(side -> wider.isDecimal()
                        ? Sql.of(wider, "{0}", side.type().isDecimal() ? side : side.as(INTEGER))
                        : side.as(wider))
                .toList();
    }
}
