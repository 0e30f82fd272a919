package furrow.engine.remote;

import furrow.engine.column.DataType;
import furrow.engine.column.ValueText;
import furrow.engine.database.Product;
import furrow.engine.value.Constant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jooq.Field;
import org.jooq.impl.DSL;

/** An expression for the server, with the type that Furrow would give it. Only a table's own column has a quirk. */
public record Sql(Field<?> field, DataType type, Quirk quirk) {
    /** Fills {@code {0}}, {@code {1}} and so on. The template is never the user's text. */
    public static Sql of(DataType type, String template, Sql... parts) {
        return new Sql(clause("(" + template + ")", parts).field, type, Quirk.NONE);
    }

    /** A part of an expression that is none itself, and so gets no parentheses. Its type means nothing. */
    public static Sql clause(String template, Sql... parts) {
        return new Sql(
                DSL.field(
                        template,
                        Object.class,
                        Stream.of(parts).map(Sql::operand).toArray(Field<?>[]::new)),
                DataType.LOGICAL,
                Quirk.NONE);
    }

    /** Any number of parts with an operator between them. */
    public static Sql joined(DataType type, String operator, List<Sql> parts) {
        return of(type, slots(operator, parts), parts.toArray(Sql[]::new));
    }

    /** A {@link #clause} with commas between the parts. */
    public static Sql listed(List<Sql> parts) {
        return clause(slots(", ", parts), parts.toArray(Sql[]::new));
    }

    private static String slots(String between, List<Sql> parts) {
        return IntStream.range(0, parts.size()).mapToObj(k -> "{" + k + "}").collect(Collectors.joining(between));
    }

    /** Text is bound as a parameter. All else is spelled by Furrow. */
    public static Sql of(Constant value, Product product) {
        DataType type = value.type();
        if (type.isText() && !value.missing()) {
            return new Sql(DSL.field("cast({0} as varchar)", Object.class, DSL.val(value.text())), type, Quirk.NONE);
        }
        String name = switch (type.kind()) {
            case LOGICAL -> "boolean";
            case INTEGER -> "bigint";
            case DOUBLE -> "double precision";
            case DECIMAL -> "decimal(38, " + type.places() + ")";
            case TEXT -> "varchar";
            case DATE -> "date";
            case TIME -> "time(6)";
            case CLOCK -> "timestamp(6)";
            case INSTANT -> "timestamp(6) with time zone";
            case DURATION -> throw new NotPushable("a duration");
        };
        if (value.missing()) {
            return of(type, "cast(null as " + name + ")");
        }
        String text = ValueText.of(type, value.bits(), ZoneOffset.UTC).replace("Inf", "Infinity");
        if (type.hasUnit() || type.is(DataType.Kind.DATE)) {
            if (!text.matches("(?!0000)\\d[^.]*(\\.\\d{1,6}Z?)?")) {
                throw new NotPushable("a time that the server cannot hold exactly");
            }
            text = text.replace('T', ' ').replace("Z", product == Product.TRINO ? " UTC" : "+00");
        }
        return of(type, "cast('" + text + "' as " + name + ")");
    }

    /**
     * A test of this value, in a form that lets the server use a column's index. The test must hold of the stored value
     * wherever it holds of the one that Furrow reads.
     */
    public Sql indexed(UnaryOperator<Sql> test) {
        return quirk == Quirk.NONE
                ? test.apply(this)
                : of(
                        DataType.LOGICAL,
                        "{0} and {1} or {2} is null and null",
                        test.apply(stored()),
                        test.apply(this),
                        this);
    }

    /** Furrow counts NaN as missing wherever it compares. PostgreSQL takes it for the greatest number. */
    public Sql withoutNaN(Product product) {
        return type.isDouble()
                ? of(type, product == Product.TRINO ? "if(is_nan({0}), null, {0})" : "nullif({0}, 'NaN')", this)
                : this;
    }

    /** Furrow orders text by code point, whatever the server's language is. */
    public Sql byCodePoint(Product product) {
        return of(type, type.isText() && product == Product.POSTGRESQL ? "{0} collate \"C\"" : "{0}", this);
    }

    /** An integer or a double. */
    public Sql as(DataType wanted) {
        Sql number = type.equals(DataType.LOGICAL) ? of(DataType.INTEGER, "cast({0} as integer)", this) : this;
        return of(wanted, wanted.isDouble() ? "cast({0} as double precision)" : "cast({0} as bigint)", number);
    }

    private Sql stored() {
        return new Sql(field, type, Quirk.NONE);
    }

    private Field<?> operand() {
        return switch (quirk) {
            case NONE -> field;
            case OPAQUE -> throw new NotPushable("a column of a type that Furrow only shows as text");
            default -> of(type, quirk.template, stored()).field;
        };
    }
}
