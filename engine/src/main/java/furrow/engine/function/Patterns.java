package furrow.engine.function;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import furrow.engine.column.Batch;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Kernel;
import furrow.engine.plan.Builder;
import furrow.engine.plan.Subset;
import furrow.engine.plan.Value;
import furrow.engine.plan.Vector;
import furrow.engine.simd.Words;
import furrow.engine.syntax.Node;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Regular expressions. RE2 takes time in proportion to the text, so no pattern can hang a query. */
public final class Patterns {
    private static final String OPTIONS = "ignore.case = FALSE, fixed = FALSE, perl = FALSE";
    private static final String SPECIAL = "\\^$.|?*+()[]{}";

    private static final Pattern TOKEN = Pattern.compile("\\[:\\w+:\\]|\\[\\^?\\]?|\\\\?.", Pattern.DOTALL);
    private static final Map<String, String> UNICODE_CLASSES = Map.of(
            "\\w",
            "\\pL\\pN_",
            "[:alpha:]",
            "\\pL",
            "[:alnum:]",
            "\\pL\\pN",
            "[:upper:]",
            "\\p{Lu}",
            "[:lower:]",
            "\\p{Ll}");

    private Patterns() {}

    static void register(Registry.Topic topic) {
        topic.operator(
                "%like%",
                "Whether the text x contains a match of the regular expression y.",
                call -> contains(call, call.textVector("x"), call.text("y"), false, false, false));
        topic.operator(
                "%ilike%",
                "%like%, ignoring case.",
                call -> contains(call, call.textVector("x"), call.text("y"), true, false, false));
        topic.operator(
                "%flike%",
                "Whether the text x contains the text y as it is written.",
                call -> contains(call, call.textVector("x"), call.text("y"), false, true, false));
        topic.add("like(vector, pattern, " + OPTIONS + ")", "The same as %like%.", call -> grepl(call, "vector"));
        topic.add(
                "grepl(pattern, x, " + OPTIONS + ")",
                "Whether the text contains a match. Missing text does not.",
                call -> grepl(call, "x"));
        topic.add(
                "grep(pattern, x, " + OPTIONS + ", value = FALSE)",
                "The positions of the texts that contain a match, or with value = TRUE, the texts.",
                call -> {
                    Vector x = call.vector("x");
                    return Subset.of(call, x.groups(), grepl(call, "x"), false)
                            .of(call, call.flag("value") ? x : Windows.rowNumbers(call, x.groups()));
                });
        topic.add(
                "sub(pattern, replacement, x, " + OPTIONS + ")",
                "Replaces the first match. In the replacement, \\\\1 is the first group.",
                call -> replace(call, 1));
        topic.add(
                "gsub(pattern, replacement, x, " + OPTIONS + ")",
                "Replaces every match.",
                call -> replace(call, Integer.MAX_VALUE));
        topic.add(
                Builtin.Nature.DATA_SHAPED,
                "tstrsplit(x, split, fixed = FALSE, fill = NA, keep = NULL)",
                "Splits text at each match, and gives a list with a column for each piece.",
                Patterns::split);
    }

    /** Without perl, R takes the longest alternative, and its classes know the letters of all alphabets. */
    private static Pattern compile(String pattern, boolean ignoreCase, boolean fixed, boolean perl) {
        boolean longest = !perl
                && pattern.contains("|")
                && Stream.of("*?", "+?", "??", "}?").noneMatch(pattern::contains);
        try {
            return Pattern.compile(
                    fixed ? Pattern.quote(pattern) : perl ? pattern : withUnicodeClasses(pattern),
                    (perl ? 0 : Pattern.DOTALL)
                            | (ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                            | (longest ? Pattern.LONGEST_MATCH : 0));
        } catch (PatternSyntaxException e) {
            throw new FurrowException(
                    FurrowException.Category.TYPE,
                    "this is not a regular expression that Furrow knows: " + e.getDescription() + " in `"
                            + e.getPattern()
                            + "`. To search for the text as it is written, use fixed = TRUE or %flike%.",
                    e);
        }
    }

    private static String withUnicodeClasses(String pattern) {
        StringBuilder result = new StringBuilder();
        boolean inClass = false;
        for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
            String text = token.group();
            String letters = UNICODE_CLASSES.get(text);
            if (letters != null) {
                result.append(inClass ? letters : "[" + letters + "]");
            } else {
                result.append(text.equals("\\W") && !inClass ? "[^" + UNICODE_CLASSES.get("\\w") + "]" : text);
                inClass = inClass
                        ? !text.endsWith("]") || text.startsWith("[:") || text.startsWith("\\")
                        : text.startsWith("[");
            }
        }
        return result.toString();
    }

    /** The columns whose names match every argument of a call of {@code patterns}. */
    public static List<Integer> columns(Builder builder, Context context, Table table, Node.Call patterns) {
        List<Integer> positions = new ArrayList<>(table.otherPositions(List.of()));
        for (Node.Argument argument : patterns.arguments()) {
            Value value = argument.value() == null ? Value.Nothing.NULL : context.evaluate(argument.value());
            context.requireKnown(value);
            for (String pattern : Values.texts(builder, Values.vector("patterns", value))) {
                Pattern compiled = compile(pattern, false, false, false);
                positions.removeIf(position ->
                        !compiled.matcher(table.names().get(position)).find());
            }
        }
        if (positions.isEmpty()) {
            throw FurrowException.name(
                    "no column's name matches " + patterns.place().summary());
        }
        return positions;
    }

    private static Vector grepl(Invocation call, String parameter) {
        return contains(
                call,
                call.textVector(parameter),
                call.text("pattern"),
                call.flag("ignore.case"),
                call.flag("fixed"),
                call.flag("perl"));
    }

    /** Whether a pattern stands for just its own characters, which a plain search finds many times faster. */
    public static boolean isLiteral(String pattern, boolean ignoreCase, boolean fixed) {
        return !ignoreCase && !pattern.isEmpty() && (fixed || pattern.chars().noneMatch(c -> SPECIAL.indexOf(c) >= 0));
    }

    private static Vector contains(
            Builder builder, Vector x, String pattern, boolean ignoreCase, boolean fixed, boolean perl) {
        if (isLiteral(pattern, ignoreCase, fixed)) {
            String needle = new String(pattern.getBytes(UTF_8), ISO_8859_1);
            return builder.apply(
                    DataType.LOGICAL, (Kernel.SeeingMissing) (in, out) -> findLiteral(needle, in[0], out), x);
        }
        Pattern compiled = compile(pattern, ignoreCase, fixed, perl);
        Search search = new Search(compiled);
        Kernel.SeeingMissing kernel = (in, out) -> {
            TextBuffer texts = in[0].texts();
            Automaton automaton = search.automatonFor(texts);
            boolean ascii = texts.isAscii();
            Matcher matcher = compiled.matcher("");
            for (int i = 0; i < out.size; i++) {
                boolean found;
                if (automaton != null && (ascii || Words.isAscii(texts.bytes(), texts.start(i), texts.end(i)))) {
                    found = automaton.finds(texts.bytes(), texts.start(i), texts.end(i));
                } else {
                    builder.job().monitor().checkCancelled();
                    found = matcher.reset(texts.string(i)).find();
                }
                out.values[i] = found && !in[0].isMissing(i) ? 1 : 0;
            }
        };
        return builder.apply(DataType.LOGICAL, kernel, x);
    }

    /** Builds a pattern's automaton once there has been enough text to repay that. */
    private static final class Search {
        private static final int WORTHWHILE_BYTES = 1 << 14;

        private final Pattern pattern;
        private long bytes;
        private @Nullable Automaton automaton;

        Search(Pattern pattern) {
            this.pattern = pattern;
        }

        synchronized @Nullable Automaton automatonFor(TextBuffer texts) {
            boolean pending = bytes < WORTHWHILE_BYTES;
            bytes += texts.start(texts.size());
            if (pending && bytes >= WORTHWHILE_BYTES) {
                automaton = Automaton.of(pattern);
            }
            return automaton;
        }
    }

    /** Searches the batch's bytes as one text of a char a byte, which the JVM does with vector instructions. */
    private static void findLiteral(String needle, Batch in, Batch out) {
        TextBuffer texts = in.texts();
        Arrays.fill(out.values, 0, out.size, 0);
        String all = new String(texts.bytes(), 0, texts.start(out.size), ISO_8859_1);
        int row = 0;
        for (int at = all.indexOf(needle); at >= 0; ) {
            while (texts.end(row) <= at) {
                row++;
            }
            out.values[row] = at + needle.length() <= texts.end(row) && !in.isMissing(row) ? 1 : 0;
            at = all.indexOf(needle, texts.end(row));
        }
    }

    private static Vector replace(Invocation call, int most) {
        boolean fixed = call.flag("fixed");
        boolean perl = call.flag("perl");
        Pattern pattern = compile(call.text("pattern"), call.flag("ignore.case"), fixed, perl);
        String replacement = call.text("replacement");
        String literal = call.text("pattern");
        if (isLiteral(literal, call.flag("ignore.case"), fixed) && (fixed || !replacement.contains("\\"))) {
            return TextKernels.map(call, call.textVector("x"), text -> {
                int at = text.indexOf(literal);
                return at < 0
                        ? text
                        : most > 1
                                ? text.replace(literal, replacement)
                                : text.substring(0, at) + replacement + text.substring(at + literal.length());
            });
        }
        return TextKernels.map(call, call.textVector("x"), text -> {
            call.job().monitor().checkCancelled();
            Matcher matcher = pattern.matcher(text);
            StringBuilder result = new StringBuilder();
            int done = 0;
            for (int count = 0; count < most && matcher.find(); count++) {
                // As in R, an empty match does not count right after another match.
                if (count > 0 && matcher.start() == matcher.end() && matcher.start() == done) {
                    continue;
                }
                result.append(text, done, matcher.start())
                        .append(fixed ? replacement : expand(replacement, matcher, perl));
                done = matcher.end();
            }
            return result.append(text, done, text.length()).toString();
        });
    }

    private static String expand(String replacement, Matcher match, boolean perl) {
        StringBuilder result = new StringBuilder();
        char letterCase = 'E';
        for (int at = 0; at < replacement.length(); at++) {
            boolean escaped = replacement.charAt(at) == '\\' && at + 1 < replacement.length();
            char c = replacement.charAt(escaped ? ++at : at);
            if (escaped && perl && "ULE".indexOf(c) >= 0) {
                letterCase = c;
            } else if (!escaped || c < '0' || c > '9') {
                result.append(c);
            } else if (c - '0' <= match.groupCount()) {
                String group = Objects.requireNonNullElse(match.group(c - '0'), "");
                result.append(
                        letterCase == 'U'
                                ? group.toUpperCase(Locale.ROOT)
                                : letterCase == 'L' ? group.toLowerCase(Locale.ROOT) : group);
            }
        }
        return result.toString();
    }

    private static Value split(Invocation call) {
        String split = call.text("split");
        Pattern separator = compile(split, false, call.flag("fixed"), false);
        Function<String, List<String>> cut = isLiteral(split, false, call.flag("fixed"))
                ? text -> pieces(split, text)
                : text -> pieces(separator, text);
        Vector x = call.textVector("x");
        long[] kept;
        if (call.isNull("keep")) {
            Vector counts = TextKernels.read(
                    call,
                    DataType.INTEGER,
                    x,
                    text -> OptionalLong.of(cut.apply(text).size()));
            long most = Math.max(
                    1, Columns.exactBounds(call.job(), call.lazy(counts)).max());
            Values.checkWidth(most);
            kept = LongStream.rangeClosed(1, most).toArray();
        } else {
            kept = call.integers("keep");
        }
        List<Value> columns = new ArrayList<>();
        for (long number : kept) {
            Vector piece = TextKernels.map(call, x, text -> {
                List<String> pieces = cut.apply(text);
                return number >= 1 && number <= pieces.size() ? pieces.get((int) number - 1) : null;
            });
            Vector filled = call.has("fill") ? Choices.coalesce(call.quietly(), piece, call.vector("fill")) : piece;
            // A missing text is its own first piece.
            columns.add(
                    number == 1 && call.has("fill")
                            ? Choices.choose(call.quietly(), Logic.isMissing(call.quietly(), x), x, filled)
                            : filled);
        }
        return new Value.Items(Collections.nCopies(columns.size(), ""), columns, false);
    }

    private static List<String> pieces(String separator, String text) {
        List<String> pieces = new ArrayList<>();
        for (int from = 0, end; from < text.length(); from = end + separator.length()) {
            end = text.indexOf(separator, from);
            end = end < 0 ? text.length() : end;
            pieces.add(text.substring(from, end));
        }
        return pieces;
    }

    /** As in R, a separator at the end makes no empty piece, and an empty one splits off single characters. */
    private static List<String> pieces(Pattern separator, String text) {
        List<String> pieces = new ArrayList<>();
        Matcher matcher = separator.matcher(text);
        for (int from = 0; from < text.length(); ) {
            boolean found = matcher.find(from);
            int end =
                    !found ? text.length() : matcher.end() > from ? matcher.start() : text.offsetByCodePoints(from, 1);
            pieces.add(text.substring(from, end));
            from = found ? Math.max(end, matcher.end()) : end;
        }
        return pieces;
    }
}
