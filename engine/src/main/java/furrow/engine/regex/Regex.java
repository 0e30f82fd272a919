package furrow.engine.regex;

import furrow.engine.column.TextBuffer;
import furrow.engine.task.Monitor;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A compiled pattern, which threads may share. The time of a search grows only with the text, so none can hang. */
public final class Regex {
    private static final String SPECIAL = "\\^$.|?*+()[]{}";
    private static final int WORTHWHILE_BYTES = 1 << 14;

    private final String source;

    /** Null if the source stands for just itself, so that a plain search does not wait for RE2/J to load. */
    private final @Nullable Program pattern;

    private long bytesSeen;
    private @Nullable Translation translation;
    private @Nullable List<Orders.Order> orders;

    /** With {@code fixed}, the pattern is plain text. Without {@code perl}, the longest alternative wins, as in R. */
    public Regex(String source, boolean ignoreCase, boolean fixed, boolean perl) {
        this.source = source;
        pattern = isLiteral(source, ignoreCase, fixed) ? null : Dialect.compile(source, ignoreCase, fixed, perl);
    }

    /** Whether a pattern stands for just its own characters, which a plain search finds many times faster. */
    public static boolean isLiteral(String pattern, boolean ignoreCase, boolean fixed) {
        return !ignoreCase && !pattern.isEmpty() && (fixed || pattern.chars().noneMatch(c -> SPECIAL.indexOf(c) >= 0));
    }

    public int groupCount() {
        return pattern == null ? 0 : pattern.plain().groupCount();
    }

    public boolean isFoundIn(String text) {
        if (pattern == null) {
            return text.contains(source);
        }
        if (pattern.guardedFor(text) == null) {
            return pattern.plain().matcher(text).find();
        }
        TextBuffer alone = new TextBuffer();
        alone.add(text);
        Finder finder = new Re2Finder(pattern, alone, new Monitor("search"));
        finder.enter(0);
        return finder.find(alone.start(0));
    }

    /** Whether a match depends on where the text starts. */
    public boolean mindsStart() {
        return pattern != null && pattern.mindsStart();
    }

    /** Writes 1 for each text that contains a match, and 0 for the others. */
    public void findIn(TextBuffer texts, long[] found, Monitor monitor) {
        if (pattern == null) {
            new LiteralFinder(source, texts).findInAll(found);
            return;
        }
        Translation quick = translationFor(pattern, texts);
        Automaton automaton = quick == null ? null : quick.forSearching();
        if (automaton != null) {
            automaton.acceptsEach(texts, found);
        }
        IntUnaryOperator nextOpen = automaton == null ? row -> row : texts::nextBeyondAscii;
        int first = nextOpen.applyAsInt(0);
        Symbols symbols = quick == null || first == texts.size() ? null : new Symbols(quick.alphabet(), texts);
        for (int row = first; row < texts.size(); row = nextOpen.applyAsInt(row + 1)) {
            if (automaton != null && symbols != null && symbols.load(row)) {
                found[row] = automaton.accepts(symbols) ? 1 : 0;
            } else {
                monitor.checkCancelled();
                found[row] = isFoundIn(texts.string(row)) ? 1 : 0;
            }
        }
    }

    /** A finder for one thread. Only one {@code withGroups} may be asked for more than the whole match. */
    public Finder finder(TextBuffer texts, boolean withGroups, Monitor monitor) {
        if (pattern == null) {
            return new LiteralFinder(source, texts);
        }
        List<Orders.Order> all = withGroups ? ordersOf(pattern) : List.of();
        if (!all.isEmpty()) {
            return new LongestGroups(
                    all,
                    all.stream()
                            .<Finder>map(order -> new Re2Finder(order.program(), texts, monitor))
                            .toList());
        }
        Finder sure = new Re2Finder(pattern, texts, monitor);
        Translation quick = translationFor(pattern, texts);
        Attempt attempt = quick == null ? null : quick.newAttempt(withGroups);
        return quick == null || attempt == null
                ? sure
                : new QuickFinder(new Symbols(quick.alphabet(), texts), attempt, sure);
    }

    private synchronized List<Orders.Order> ordersOf(Program compiled) {
        if (orders == null) {
            orders = compiled.orders();
        }
        return orders;
    }

    /** Translates the pattern once there has been enough text to repay that. Null if these texts need RE2/J. */
    private synchronized @Nullable Translation translationFor(Program compiled, TextBuffer texts) {
        boolean pending = bytesSeen < WORTHWHILE_BYTES;
        bytesSeen += texts.start(texts.size());
        if (pending && bytesSeen >= WORTHWHILE_BYTES) {
            translation = Translation.of(compiled.plain());
        }
        return compiled.mindsFinalBreak() && someEndInBreak(texts) ? null : translation;
    }

    private static boolean someEndInBreak(TextBuffer texts) {
        boolean found = false;
        for (int row = 0; row < texts.size(); row++) {
            found |= texts.length(row) > 0 && texts.bytes()[texts.end(row) - 1] == '\n';
        }
        return found;
    }
}
