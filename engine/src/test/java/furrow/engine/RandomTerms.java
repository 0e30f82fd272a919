package furrow.engine;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Seeded SQL expressions of a given type. Their doubles are exact, so that they can be grouped and compared. */
final class RandomTerms {
    private final Random random;

    enum Domain {
        INTEGER,
        DOUBLE,
        DECIMAL,
        TEXT,
        DATE,
        TIMESTAMP,
        BOOLEAN
    }

    /** Something that a term may use, such as a column. */
    record Field(String sql, Domain type) {}

    /** Makes a subquery that gives a value of some type, and may use some fields. */
    interface Subqueries {
        String of(Domain type, List<Field> outer);
    }

    RandomTerms(Random random) {
        this.random = random;
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** One of the choices that a semicolon parts. */
    String pick(String choices) {
        return pick(List.of(choices.split(";", -1)));
    }

    Domain type() {
        return chance(30) ? Domain.INTEGER : pick(List.of(Domain.values()));
    }

    String literal(Domain type) {
        return switch (type) {
            case INTEGER -> Integer.toString(below(9) - 2);
            case DOUBLE -> (below(41) - 10) / 4.0 + "e0";
            case DECIMAL ->
                BigDecimal.valueOf(25L * below(60) - 300 + below(2), 2).toString();
            case TEXT -> "'" + pick("a;b;ab;Ab;;é;É z;b_c;it''s; x ;100%") + "'";
            case DATE -> "DATE '" + LocalDate.of(2023, 12, 25).plusDays(3L * below(25)) + "'";
            case TIMESTAMP ->
                "TIMESTAMP '2024-0" + pick("1-30;1-31;2-29;3-01;3-30;3-31") + " " + pick("00:00;01:30;12:00;23:59")
                        + pick(":00';:30.25'");
            case BOOLEAN -> pick("TRUE;FALSE");
        };
    }

    /** A field if there is one of the type, and else a literal. */
    String field(Domain type, List<Field> fields) {
        List<Field> suitable =
                fields.stream().filter(field -> field.type == type).toList();
        return suitable.isEmpty() ? "(" + literal(type) + ")" : pick(suitable).sql;
    }

    String of(Domain type, List<Field> fields, int depth, Subqueries subqueries) {
        if (depth == 0 || (type != Domain.BOOLEAN && chance(40))) {
            return chance(12) ? "(" + literal(type) + ")" : field(type, fields);
        }
        if (chance(type == Domain.BOOLEAN ? 22 : 7)) {
            return subqueries.of(type, fields);
        }
        String template = chance(15)
                ? pick(
                        "CASE WHEN {B} THEN {=} ELSE {=} END;CASE WHEN {B} THEN {=} WHEN {B} THEN {=} END;coalesce({=}, {=});nullif({=}, {=})")
                : pick(templates(type));
        Domain compared = type();
        return "("
                + fill(template, slot -> switch (slot) {
                    case '=' -> of(type, fields, depth - 1, subqueries);
                    case '?' -> of(compared, fields, depth - 1, subqueries);
                    case '!' -> literal(compared);
                    case '<' -> pick("=;=;<>;<;<=;>;>=");
                    default -> of(Domain.values()["IXMSDTB".indexOf(slot)], fields, depth - 1, subqueries);
                })
                + ")";
    }

    /** Puts something for each character between braces. */
    static String fill(String template, Function<Character, String> slots) {
        return Pattern.compile("\\{(.)}")
                .matcher(template)
                .replaceAll(slot ->
                        Matcher.quoteReplacement(slots.apply(slot.group(1).charAt(0))));
    }

    private static String templates(Domain type) {
        return switch (type) {
            case INTEGER ->
                "{I} + {I};{I} - {I};{I} * 2;{I} % 3;{I} // 2;{I} % nullif({I}, 0);abs({I});length({S});month({D});dayofweek({D})"
                        + ";hour({T});{D} - {D};CAST({M} AS INTEGER);CAST({X} AS BIGINT);greatest({I}, {I});strpos({S}, 'b')"
                        + ";date_diff('month', {D}, {D})";
            case DOUBLE -> "{X} + {X};{X} * {I};{I} / 4;- {X};floor({X});round({X}, 0);CAST({I} AS DOUBLE)";
            case DECIMAL -> "{M} + {M};{M} - {I};{M} * 3;abs({M});CAST({X} AS DECIMAL(12, 2));round({M}, 1) + 0.00";
            case TEXT ->
                "{S} || {S};upper({S});lower({S});substr({S}, 2);left({S}, 1);right({S}, 2);trim({S});replace({S}, 'b', 'é')"
                        + ";concat({S}, {I});least({S}, {S});split_part({S}, '_', 2)";
            case DATE -> "{D} + 3;CAST({T} AS DATE);last_day({D});CAST(date_trunc('quarter', {D}) AS DATE)";
            case TIMESTAMP ->
                "{T} + INTERVAL 90 MINUTE;{T} - INTERVAL 1 MONTH;{D} + INTERVAL 1 DAY;date_trunc('hour', {T});date_trunc('week', {T})";
            case BOOLEAN ->
                "{?} {<} {?};{?} {<} {?};{?} {<} {!};{?} {<} {!};{B} AND {B};{B} OR {B};{B} OR {B};NOT {B};{?} IS NULL;{?} IS NOT NULL"
                        + ";{?} IN ({!}, {!}, {!});{?} NOT IN ({!}, {!});{?} NOT IN ({!}, NULL);{?} BETWEEN {!} AND {?}"
                        + ";{?} IS DISTINCT FROM {?};{I} {<} {M};{X} {<} {I};{D} {<} {T};{B} IS NOT TRUE"
                        + ";{S} LIKE 'a%';{S} NOT LIKE '%b%';{S} LIKE '_b%';{S} ILIKE '%é%';{S} LIKE '%b'";
        };
    }

    /** An aggregate whose result is exact. */
    String aggregate(Domain type, List<Field> fields, boolean distinct, Subqueries subqueries) {
        String template = pick(
                switch (type) {
                    case INTEGER -> "count(*);count({?});count({d}{?});sum({=});sum({=});min({=});max({=})";
                    case DOUBLE -> "sum({=});min({=});max({=});median({=});quantile_cont({I}, 0.25)";
                    case DECIMAL -> "sum({=});sum({=});min({=});max({=});quantile_disc({=}, 0.75)";
                    case BOOLEAN -> "bool_and({=});bool_or({=})";
                    default -> "min({=});max({=})";
                });
        String call = fill(
                template,
                slot -> slot == 'd'
                        ? (distinct ? "DISTINCT " : "")
                        : field(slot == '=' ? type : slot == 'I' ? Domain.INTEGER : type(), fields));
        return call + (chance(15) ? " FILTER (WHERE " + of(Domain.BOOLEAN, fields, 1, subqueries) + ")" : "");
    }

    /** One whose last digits depend on the order of its sums. */
    String statistic(List<Field> fields) {
        return fill(
                pick("avg({N});avg({N});stddev({N});var_pop({N});covar_samp({N}, {N})"),
                _ -> field(pick(List.of(Domain.INTEGER, Domain.DOUBLE, Domain.DECIMAL)), fields));
    }
}
