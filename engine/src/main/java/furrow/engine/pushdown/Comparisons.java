package furrow.engine.pushdown;

import static furrow.engine.column.DataType.DOUBLE;
import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;

import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.DataType.Kind;
import furrow.engine.database.Product;
import furrow.engine.function.Casts;
import furrow.engine.group.Groups;
import furrow.engine.plan.Criteria;
import furrow.engine.plan.Formula;
import furrow.engine.remote.NotPushable;
import furrow.engine.remote.Quirk;
import furrow.engine.remote.Sql;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Translates comparisons, and brings two values to one type. */
record Comparisons(Formulas formulas) {
    @Nullable
    Sql of(Formula.Call call) {
        List<Formula> in = call.arguments();
        return switch (Formulas.shape(call)) {
            case "==/2", "!=/2", "</2", "<=/2", ">/2", ">=/2" -> {
                List<Sql> pair = operands(in.get(0), in.get(1));
                String symbol = call.function().name();
                yield Formulas.isOfSql(call)
                        ? withNaN(
                                symbol,
                                pair.getFirst().as(DOUBLE),
                                pair.getLast().as(DOUBLE))
                        : compare(symbol, pair.getFirst(), pair.getLast());
            }
            case Criteria.SAME + "/2" -> {
                List<Sql> given = operands(in.get(0), in.get(1));
                List<Sql> pair = alike(given.getFirst(), given.getLast());
                yield pair.getFirst().type().isDouble()
                        ? Sql.of(LOGICAL, "{0} is not distinct from {1}", pair.getFirst(), pair.getLast())
                        : sameKey(pair.getFirst(), pair.getLast(), formulas.product);
            }
            case "%in%/2", "%chin%/2" -> among(formulas.of(in.get(0)), in.get(1));
            case "%notin%/2" -> Sql.of(LOGICAL, "not {0}", among(formulas.of(in.get(0)), in.get(1)));
            case "%between%/2", "between/3" ->
                between(
                        in.getFirst(),
                        in.stream()
                                .skip(1)
                                .flatMap(limit -> formulas.values(limit).stream())
                                .toList());
            default -> null;
        };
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

    /** In SQL, NaN equals itself and is above every number. So it does in PostgreSQL, but not in Trino. */
    private Sql withNaN(String symbol, Sql x, Sql y) {
        if (formulas.product == Product.POSTGRESQL) {
            return Sql.of(LOGICAL, template(symbol), x, y);
        }
        return switch (symbol) {
            case "==" -> Sql.of(LOGICAL, "{0} = {1} or is_nan({0}) and is_nan({1})", x, y);
            case ">" -> Sql.of(LOGICAL, "{0} > {1} or is_nan({0}) and not is_nan({1})", x, y);
            case "<" -> withNaN(">", y, x);
            default ->
                Sql.of(LOGICAL, "not {0}", withNaN(symbol.equals("!=") ? "==" : symbol.equals("<=") ? ">" : "<", x, y));
        };
    }

    private static String template(String symbol) {
        return "{0} " + (symbol.equals("==") ? "=" : symbol.equals("!=") ? "<>" : symbol) + " {1}";
    }

    private Sql compare(String symbol, Sql left, Sql right) {
        boolean equality = symbol.equals("==") || symbol.equals("!=");
        Product product = formulas.product;
        List<Sql> pair = alike(left, right);
        BinaryOperator<Sql> plain = (x, y) -> Sql.of(
                LOGICAL,
                template(symbol),
                (equality ? x : x.byCodePoint(product)).withoutNaN(product),
                y.withoutNaN(product));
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
        Sql x = formulas.of(operand);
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
        List<Constant> values = formulas.values(list);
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
        Sql listed = members.isEmpty()
                ? Sql.of(LOGICAL, "false")
                : x.indexed(own -> Sql.of(LOGICAL, "{0} in ({1})", own, Sql.listed(members)));
        return Sql.of(
                LOGICAL,
                values.stream().anyMatch(Constant::missing) ? "{0} is null or {1}" : "{0} is not null and {1}",
                x,
                listed);
    }

    /** Two values to choose between, in one type. Here it is a failure if one would lose digits, which a server hides. */
    List<Sql> choices(Formula left, Formula right) {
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
        return own instanceof Formula.Fixed fixed ? like(formulas.of(other), fixed.value(), fixed) : formulas.of(own);
    }

    private Sql like(Sql model, Vector value, Formula written) {
        Builder builder = formulas.builderAt(written);
        Vector rows = Vector.of(ConstantColumn.missing(model.type()).repeated(0), Groups.single(0));
        Constant fixed = builder.scalar(Casts.comparable(builder, rows, value).getLast());
        Sql sql = Sql.of(fixed, formulas.product);
        boolean small = fixed.type().equals(INTEGER) && Math.abs(fixed.number()) < 0x1p53;
        return small && model.type().isDouble() ? sql.as(DOUBLE) : sql;
    }

    private static List<Sql> alike(Sql x, Sql y) {
        if (x.type().kind() == y.type().kind()) {
            return List.of(x, y);
        }
        if (Stream.of(x, y)
                .allMatch(side -> side.type().is(Kind.DATE) || side.type().is(Kind.CLOCK))) {
            return List.of(Times.clock(x), Times.clock(y));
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
