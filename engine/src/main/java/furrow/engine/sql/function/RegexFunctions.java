package furrow.engine.sql.function;

import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.function.Builtin;
import furrow.engine.function.Builtin.Reach;
import furrow.engine.function.TextKernels;
import furrow.engine.plan.Formula;
import furrow.engine.regex.Finder;
import furrow.engine.regex.Regex;
import furrow.engine.regex.Substitution;
import furrow.engine.task.Monitor;
import furrow.engine.value.Builder;
import furrow.engine.value.Constant;
import furrow.engine.value.Vector;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Searching and replacing with regular expressions, which are RE2's. */
final class RegexFunctions {
    /** An escape, a class between brackets, or the end of the text. */
    private static final Pattern END =
            Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|\\z)|\\\\.|\\[\\^?+]?+(?:\\[:\\w+:]|\\\\.|[^]])*+]|\\$");

    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(.?)");
    private static final int MOST_REMEMBERED = 1000;

    private static final Builtin MATCHES = matching("REGEXP_MATCHES", false);
    private static final Builtin FULL_MATCH = matching("REGEXP_FULL_MATCH", true);

    private static final Builtin REPLACE = Builtin.unlisted("REGEXP_REPLACE", Reach.ROW, (builder, in) -> {
        String options = builder.scalar(in.getLast()).text();
        return byPattern(builder, DataType.TEXT, in.subList(0, 3), settings -> {
            Substitution substitution = substitution(settings.getFirst(), settings.getLast(), options.replace("g", ""));
            return (texts, _, results) -> substitution.apply(
                    texts, options.contains("g"), results, builder.job().monitor());
        });
    });

    private static final Builtin EXTRACT = Builtin.unlisted("REGEXP_EXTRACT", Reach.ROW, (builder, in) -> {
        long group = builder.scalar(in.get(2)).bits();
        String options = builder.scalar(in.getLast()).text();
        return byPattern(builder, DataType.TEXT, in.subList(0, 2), settings -> {
            Regex regex = compile(settings.getFirst(), options, "", "");
            return (texts, _, results) ->
                    extract(regex, group, texts, results, builder.job().monitor());
        });
    });

    private RegexFunctions() {}

    /** Works on all the texts of a buffer, and gives a logical or a text for each. */
    @FunctionalInterface
    interface Search {
        void apply(TextBuffer texts, long[] found, TextBuffer results);
    }

    static void register(Catalog<Arguments> catalog) {
        Function<Arguments, Formula> part =
                call -> call.site().call(MATCHES, call.text(0), call.text(1), options(call, 2));
        Function<Arguments, Formula> whole =
                call -> call.site().call(FULL_MATCH, call.text(0), call.text(1), options(call, 2));
        catalog.add(
                "regexp_matches(text, pattern[, options])",
                "Whether the text contains a match, as with ~. The options are i to ignore case, s for . to match a line break, and l for plain text.",
                part);
        catalog.add(
                "regexp_full_match(text, pattern[, options])",
                "Whether the whole text matches, as with SIMILAR TO.",
                whole);
        catalog.operator("~", part);
        catalog.operator(
                "~*",
                call -> call.site()
                        .call(MATCHES, call.text(0), call.text(1), call.site().of("i")));
        catalog.operator("similar to", call -> {
            if (call.has(2)) {
                throw FurrowException.type("SIMILAR TO takes no ESCAPE. Use a backslash.");
            }
            return whole.apply(call);
        });
        catalog.add(
                "regexp_extract(text, pattern[, group, options])",
                "The first match, or a group of it, or ''.",
                call -> {
                    boolean numbered = call.has(2) && !call.get(2).type().isText();
                    Formula group = call.site()
                            .of(numbered ? call.setting(2, call.integer(2)).bits() : 0);
                    return call.site()
                            .call(EXTRACT, call.text(0), call.text(1), group, options(call, numbered ? 3 : 2));
                });
        catalog.add(
                "regexp_replace(text, pattern, other[, options])",
                "Replaces the first match, or with the option g, all. In the other, \\1 is the first group.",
                call -> call.site().call(REPLACE, call.text(0), call.text(1), call.text(2), options(call, 3)));
    }

    /**
     * Searches the first input as the others say. Where those are fixed, the search is prepared once and given whole
     * batches; else it is given each row alone.
     */
    static Vector byPattern(Builder builder, DataType type, List<Vector> in, Function<List<String>, Search> prepare) {
        List<Constant> fixed = in.stream()
                .skip(1)
                .map(Vector::constant)
                .filter(Objects::nonNull)
                .toList();
        if (fixed.size() == in.size() - 1) {
            Search search = prepare.apply(fixed.stream().map(Constant::text).toList());
            return builder.apply(
                    type, (texts, out) -> search.apply(texts[0].texts(), out.values, out.newTexts()), in.getFirst());
        }
        Map<List<String>, Search> known = new ConcurrentHashMap<>();
        RowValues.Body body = row -> {
            if (known.size() > MOST_REMEMBERED) {
                known.clear();
            }
            TextBuffer text = new TextBuffer();
            text.add(row.text(0));
            long[] found = new long[1];
            TextBuffer result = new TextBuffer();
            known.computeIfAbsent(
                            IntStream.range(1, in.size()).mapToObj(row::text).toList(), prepare)
                    .apply(text, found, result);
            return type.isText() ? result.string(0) : found[0];
        };
        return builder.apply(type, RowValues.kernel(type, body), in.toArray(Vector[]::new));
    }

    private static Formula options(Arguments call, int index) {
        return call.site().of(call.has(index) ? call.word(index) : "");
    }

    private static Builtin matching(String name, boolean whole) {
        return Builtin.unlisted(name, Reach.ROW, (builder, in) -> {
            String options = builder.scalar(in.getLast()).text();
            return byPattern(builder, DataType.LOGICAL, in.subList(0, 2), settings -> {
                Regex regex = compile(settings.getFirst(), options, whole ? "^(?:" : "", whole ? ")\\z" : "");
                return (texts, found, _) ->
                        regex.findIn(texts, found, builder.job().monitor());
            });
        });
    }

    /** The bracket language's Perl patterns are RE2's, except that their {@code $} also matches before a last line break. */
    private static Regex compile(String pattern, String options, String before, String after) {
        if (!options.matches("[cilmnps\\s]*")) {
            throw FurrowException.type(
                    "the options of a regular expression are c, i, l, m, n, p and s, and in regexp_replace, g");
        }
        String source = options.contains("l")
                ? Pattern.quote(pattern)
                : pattern.matches("(?s).*\\(\\?[is]*m.*")
                        ? pattern
                        : END.matcher(pattern)
                                .replaceAll(found ->
                                        Matcher.quoteReplacement(found.group().equals("$") ? "\\z" : found.group()));
        try {
            return new Regex(
                    (options.contains("s") ? "(?s)" : "") + before + source + after,
                    options.lastIndexOf('i') > options.lastIndexOf('c'),
                    false,
                    true);
        } catch (FurrowException e) {
            String problem = e.getMessage().replaceFirst("(?s) in `.*", "");
            throw new FurrowException(e.category(), problem + " in " + TextKernels.quote(pattern), e);
        }
    }

    /** For {@code \0}, which is the whole match, the pattern becomes a group itself. */
    private static Substitution substitution(String pattern, String template, String options) {
        boolean whole = ESCAPE.matcher(template)
                .results()
                .anyMatch(found -> found.group(1).equals("0"));
        Regex regex = compile(pattern, options, whole ? "(" : "", whole ? ")" : "");
        String shifted = ESCAPE.matcher(template).replaceAll(found -> {
            int group = found.group(1).matches("\\d") ? Integer.parseInt(found.group(1)) + (whole ? 1 : 0) : -1;
            if (group < 0 ? !found.group(1).equals("\\") : group > Math.min(9, regex.groupCount())) {
                throw FurrowException.type(
                        "the pattern has no group " + found.group() + ". For a backslash, write two.");
            }
            return Matcher.quoteReplacement(group < 0 ? found.group() : "\\" + group);
        });
        return new Substitution(regex, shifted, false, false);
    }

    private static void extract(Regex regex, long group, TextBuffer texts, TextBuffer results, Monitor monitor) {
        Finder finder = regex.finder(texts, group > 0, monitor);
        boolean exists = group >= 0 && group <= regex.groupCount();
        for (int row = 0; row < texts.size(); row++) {
            finder.enter(row);
            if (exists && finder.find(texts.start(row)) && finder.start((int) group) >= 0) {
                results.append(texts.bytes(), finder.start((int) group), finder.end((int) group));
            }
            results.endEntry();
        }
    }
}
