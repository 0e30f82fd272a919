package furrow.engine.pushdown;

import static furrow.engine.column.DataType.INTEGER;
import static furrow.engine.column.DataType.LOGICAL;
import static furrow.engine.column.DataType.TEXT;

import furrow.engine.column.DataType;
import furrow.engine.database.Product;
import furrow.engine.plan.Formula;
import furrow.engine.regex.Regex;
import furrow.engine.remote.Sql;
import furrow.engine.value.Constant;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Translates the functions of text. */
record Texts(Formulas formulas) {
    /** Servers count characters in 32 bits. */
    private static final long LONGEST = 1 << 30;

    @Nullable
    Sql of(Formula.Call call) {
        List<Formula> in = call.arguments();
        String function = call.function().name();
        if (Formulas.shape(call).equals("TO TEXT/1") && in.getFirst().type().equals(INTEGER)) {
            return sql(TEXT, "cast({0} as varchar)", in);
        }
        if (in.isEmpty() || !in.getFirst().type().isText()) {
            return null;
        }
        if (function.equals("||") || function.equals("CONCAT_WS")) {
            List<Sql> parts = in.stream().map(formulas::of).toList();
            return function.equals("||")
                    ? Sql.joined(TEXT, " || ", parts)
                    : Sql.of(TEXT, "concat_ws({0})", Sql.listed(parts));
        }
        boolean texts = in.stream().allMatch(part -> part.type().isText());
        return switch (Formulas.shape(call)) {
            case "nchar/1" -> sql(INTEGER, "length({0})", in);
            case "tolower/1" -> changeCase("lower", Character::toLowerCase, in.getFirst());
            case "toupper/1" -> changeCase("upper", Character::toUpperCase, in.getFirst());
            case "%like%/2", "%flike%/2" -> contains(formulas.of(in.get(0)), in.get(1), function.equals("%flike%"));
            case "grepl/2" -> contains(formulas.of(in.get(1)), in.get(0), false);
            case "startsWith/2" -> texts ? sql(LOGICAL, "substr({0}, 1, length({1})) = {1}", in) : null;
            case "endsWith/2" -> texts ? sql(LOGICAL, "substr({0}, length({0}) - length({1}) + 1) = {1}", in) : null;
            case "CONTAINS/2" -> sql(LOGICAL, "strpos({0}, {1}) > 0", in);
            case "STRPOS/2" -> sql(INTEGER, "strpos({0}, {1})", in);
            case "LIKE/3" ->
                isFilled(in.getLast())
                        ? null
                        : sql(
                                LOGICAL,
                                "{0} like {1}" + (formulas.product == Product.TRINO ? "" : " escape ''"),
                                in.subList(0, 2));
            case "substr/3", "substring/3" -> {
                long from = formulas.positive(in.get(1));
                long to = Math.min(LONGEST, formulas.positive(in.get(2)));
                yield from > 0 && from < LONGEST && to > 0
                        ? sql(TEXT, "substr({0}, " + from + ", " + Math.max(0, to - from + 1) + ")", in.subList(0, 1))
                        : null;
            }
            case "RIGHT/2" ->
                isCount(in.get(1))
                        ? sql(TEXT, "substr({0}, greatest(1, length({0}) - cast({1} as integer) + 1))", in)
                        : null;
            // Trino gives NULL for a piece that is not there.
            case "SPLIT_PART/3" ->
                isFilled(in.get(1)) && isCount(in.get(2))
                        ? sql(TEXT, "coalesce(split_part({0}, {1}, cast({2} as integer)), substr({0}, 1, 0))", in)
                        : null;
            case "REPLACE/3" -> isFilled(in.get(1)) ? sql(TEXT, "replace({0}, {1}, {2})", in) : null;
            case "TRIM/1", "LTRIM/1", "RTRIM/1", "TRIM/2", "LTRIM/2", "RTRIM/2" -> trim(function, in);
            default -> null;
        };
    }

    private Sql sql(DataType type, String template, List<Formula> arguments) {
        return Sql.of(type, template, arguments.stream().map(formulas::of).toArray(Sql[]::new));
    }

    private boolean isFilled(Formula text) {
        return !formulas.word(text).isEmpty();
    }

    private boolean isCount(Formula number) {
        return formulas.positive(number) > 0 && formulas.positive(number) < LONGEST;
    }

    private @Nullable Sql trim(String function, List<Formula> in) {
        if (in.size() == 1 && !formulas.server.holdsUnicode()) {
            return null;
        }
        Sql characters = in.size() == 2 ? formulas.of(in.getLast()) : formulas.text(Letters.SPACES);
        String name = function.equals("TRIM") && formulas.product == Product.POSTGRESQL ? "BTRIM" : function;
        return Sql.of(TEXT, name + "({0}, {1})", formulas.of(in.getFirst()), characters);
    }

    /** What PostgreSQL does beyond ASCII depends on its language, so there it is told the letters. */
    private @Nullable Sql changeCase(String function, IntUnaryOperator change, Formula text) {
        Sql x = formulas.of(text).byCodePoint(formulas.product);
        if (formulas.product == Product.TRINO) {
            return Sql.of(TEXT, function + "({0})", x);
        }
        int[] letters = Letters.CASED
                .codePoints()
                .filter(c -> change.applyAsInt(c) != c)
                .toArray();
        return !formulas.server.holdsUnicode()
                ? null
                : Sql.of(
                        TEXT,
                        "case when octet_length({0}) = length({0}) then " + function
                                + "({0}) else translate({0}, {1}, {2}) end",
                        x,
                        formulas.text(Letters.of(IntStream.of(letters))),
                        formulas.text(Letters.of(IntStream.of(letters).map(change))));
    }

    /** Apart, so that they are listed only when they are needed. */
    private static final class Letters {
        /** No later plane has a letter with a case. */
        private static final int END = 0x20000;

        static final String SPACES =
                of(IntStream.range(0, END).filter(c -> Character.getType(c) == Character.SPACE_SEPARATOR));
        static final String CASED =
                of(IntStream.range(0, END).filter(c -> Character.toLowerCase(c) != c || Character.toUpperCase(c) != c));

        static String of(IntStream codePoints) {
            int[] all = codePoints.toArray();
            return new String(all, 0, all.length);
        }
    }

    /** Only plain text, perhaps anchored at its start: each server has regular expressions of its own. */
    private @Nullable Sql contains(Sql x, Formula pattern, boolean fixed) {
        List<Constant> given = formulas.values(pattern);
        if (given.size() != 1
                || given.getFirst().missing()
                || !given.getFirst().type().isText()
                || !x.type().isText()) {
            return null;
        }
        boolean anchored = !fixed && given.getFirst().text().startsWith("^");
        String text = given.getFirst().text().substring(anchored ? 1 : 0);
        return Regex.isLiteral(text, false, fixed)
                ? Sql.of(LOGICAL, "coalesce(strpos({0}, {1}), 0) " + (anchored ? "= 1" : "> 0"), x, formulas.text(text))
                : null;
    }
}
