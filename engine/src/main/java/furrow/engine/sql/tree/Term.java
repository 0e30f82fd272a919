package furrow.engine.sql.tree;

import furrow.engine.syntax.Place;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An expression of SQL, whose names are not yet resolved. */
public sealed interface Term {
    Place place();

    /** A column or an alias, after any qualifiers, without quotes. */
    record Name(List<String> parts, Place place) implements Term {}

    /** A value as it is written. A text is without its quotes, and a logical is {@code true} or {@code false}. */
    record Literal(Kind kind, String text, Place place) implements Term {
        /** The sorts of literal. */
        public enum Kind {
            NULL,
            LOGICAL,
            NUMBER,
            TEXT
        }
    }

    /** {@code $name}. */
    record Parameter(String name, Place place) implements Term {}

    /**
     * A function or an operator, named in small letters. Special spellings are plain calls here: {@code EXTRACT} is
     * {@code date_part}, {@code x NOT IN (a, b)} is {@code not(in(x, a, b))}, and {@code count(*)} has no arguments.
     */
    record Call(String function, List<Term> arguments, Options options, Place place) implements Term {
        public Call(String function, Place place, Term... arguments) {
            this(function, List.of(arguments), Options.NONE, place);
        }
    }

    /** What only an aggregate or a window function may have. {@code order} is also that of {@code WITHIN GROUP}. */
    record Options(
            boolean distinct,
            List<Ordering> order,
            @Nullable Term filter,
            boolean ignoresNulls,
            @Nullable Over over) {
        public static final Options NONE = new Options(false, List.of(), null, false, null);

        private Stream<Term> terms() {
            return Stream.of(
                            order.stream().map(Ordering::value),
                            Stream.ofNullable(filter),
                            Stream.ofNullable(over).flatMap(Over::terms))
                    .flatMap(terms -> terms);
        }
    }

    /** Conditions and values in turn, and last the value of {@code ELSE}, which is NULL if none was written. */
    record Case(List<Term> parts, Place place) implements Term {}

    /**
     * {@code CAST}, {@code ::}, or a literal such as {@code DATE '2024-03-08'}.
     *
     * @param type in small letters, with single spaces between its words, as in {@code decimal(10,2)}
     * @param lenient whether it is {@code TRY_CAST}
     */
    record Cast(Term value, String type, boolean lenient, Place place) implements Term {}

    /** {@code INTERVAL amount unit}. The unit is in small letters, and is empty if the amount's text holds it. */
    record Interval(Term amount, String unit, Place place) implements Term {}

    /** Two or more values between parentheses. */
    record Row(List<Term> values, Place place) implements Term {}

    /** The one value of a query. */
    record Scalar(Query query, Place place) implements Term {}

    /** {@code EXISTS}. */
    record Exists(Query query, Place place) implements Term {}

    /** {@code value comparison ANY (query)}, of which {@code IN} and {@code ALL} are forms. */
    record Any(Term value, String comparison, Query query, Place place) implements Term {}

    /** {@code *}, or {@code table.*} if the table is not empty. */
    record Star(String table, List<Name> excluded, List<Query.Item> replaced, Place place) implements Term {}

    /** The terms directly in it, apart from those in a query. */
    default Stream<Term> operands() {
        return switch (this) {
            case Call call -> Stream.concat(call.arguments.stream(), call.options.terms());
            case Case choice -> choice.parts.stream();
            case Cast cast -> Stream.of(cast.value);
            case Interval interval -> Stream.of(interval.amount);
            case Row row -> row.values.stream();
            case Any any -> Stream.of(any.value);
            case Name _, Literal _, Parameter _, Scalar _, Exists _, Star _ -> Stream.empty();
        };
    }
}
