package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringTokenizer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a table that is lined up with spaces: by the dashes under its names, or by its common gaps. */
final class ColumnFinder {
    private static final int FEWEST_LINES = 3;

    /** One line in so many may run through a gap. */
    private static final int TOLERANCE = 25;

    /** The characters from one place up to another. */
    record Span(int start, int end) {}

    private ColumnFinder() {}

    /**
     * Null if the lines show no columns, or unless that is asked for, if spaces alone part them just as well.
     *
     * @param later the lines that follow, among which may be the first with an empty cell or with a space in one
     */
    static @Nullable AlignedColumns of(List<String> lines, Stream<String> later, boolean asked) {
        for (int at = 1; at < lines.size(); at++) {
            String line = lines.get(at);
            if (Lines.isRule(line) && line.chars().allMatch(c -> c == ' ' || Lines.isStroke((char) c))) {
                List<Span> dashes = spans(taken(List.of(line), 0));
                if (dashes.size() > 1 && !lines.get(at - 1).isBlank() && !Lines.isQuoted(lines, at)) {
                    return columns(dashes, lines.subList(0, at - 1));
                }
            }
        }
        return byGaps(lines.stream().filter(line -> !Lines.isRule(line)).toList(), later, asked);
    }

    private static @Nullable AlignedColumns byGaps(List<String> lines, Stream<String> later, boolean asked) {
        Span block = longestBlock(lines);
        List<Integer> padded = IntStream.range(block.start, block.end)
                .filter(at -> asked || lines.get(at).stripTrailing().contains("  "))
                .boxed()
                .toList();
        int size = block.end - block.start;
        boolean onlyIndented =
                padded.stream().noneMatch(at -> lines.get(at).strip().contains("  "));
        if (padded.isEmpty() || (!asked && (size < FEWEST_LINES || onlyIndented || 4 * padded.size() < size))) {
            return null;
        }
        // The first line may be a title, and a header may name a column in which no value follows.
        int top = Math.min(padded.getLast(), Math.max(block.start + 1, padded.getFirst()));
        List<String> body = lines.subList(top, padded.getLast() + 1);
        BitSet byAll = taken(body, 0);
        BitSet byMost = taken(body, body.size() / TOLERANCE);
        BitSet filled = spans(byAll).size() >= spans(byMost).size() ? byAll : byMost;
        int header = block.start;
        while (header < top && !fits(lines.get(header), spans(filled))) {
            header++;
        }
        BitSet named = taken(List.of(lines.get(header)), 0);
        List<Span> columns = joined(named, filled, body, lines.get(header));
        List<String> table = lines.subList(header, padded.getLast() + 1);
        boolean plain = table.stream().allMatch(line -> words(line) == columns.size())
                && later.noneMatch(
                        line -> words(line) != columns.size() && line.strip().contains("  ") && fits(line, columns));
        return columns.size() < 2 || (plain && !asked) || table.stream().anyMatch(line -> line.contains("\t"))
                ? null
                : columns(columns, lines.subList(0, header));
    }

    private static int words(String line) {
        return new StringTokenizer(line, " ").countTokens();
    }

    private static AlignedColumns columns(List<Span> spans, List<String> above) {
        Repeats titles = Repeats.NONE;
        for (String line : above.reversed()) {
            titles = titles.withTitle(line.getBytes(UTF_8));
        }
        return new AlignedColumns(spans, titles);
    }

    /** The longest run of lines without an empty one or a comment. */
    private static Span longestBlock(List<String> lines) {
        Span longest = new Span(0, 0);
        for (int start = 0, at = 0; at <= lines.size(); at++) {
            if (at == lines.size() || lines.get(at).isBlank() || lines.get(at).startsWith("# ")) {
                longest = at - start > longest.end - longest.start ? new Span(start, at) : longest;
                start = at + 1;
            }
        }
        return longest;
    }

    /** Whether a line has words in several columns, and runs through no wide gap between them. */
    private static boolean fits(String line, List<Span> columns) {
        BitSet own = taken(List.of(line), 0);
        for (int k = 1; k < columns.size(); k++) {
            int gap = columns.get(k - 1).end;
            if (columns.get(k).start - gap > 1 && own.nextClearBit(gap) >= columns.get(k).start) {
                return false;
            }
        }
        return columns.size() > 1 && own.length() > columns.get(columns.size() / 2).start;
    }

    /** A space that happens to be in all lines parts no columns if one side lacks a name or lacks values. */
    private static List<Span> joined(BitSet named, BitSet filled, List<String> body, String header) {
        BitSet any = (BitSet) named.clone();
        any.or(filled);
        List<Span> columns = spans(any);
        for (int k = 0; k < columns.size(); k++) {
            Span own = columns.get(k);
            // R and pandas write the names of rows first, under no name.
            boolean rowNames = k == 0 && body.stream().skip(1).allMatch(line -> has(taken(List.of(line), 0), own));
            if ((has(named, own) && has(filled, own)) || rowNames) {
                continue;
            }
            boolean toLeft = k > 0 && own.start - columns.get(k - 1).end == 1;
            boolean toRight = k + 1 < columns.size() && columns.get(k + 1).start - own.end == 1;
            if (toLeft && toRight) {
                toLeft = belongsLeft(columns.subList(k - 1, k + 2), body, header);
            }

            int left = toLeft ? k - 1 : toRight ? k : -1;

            if (left >= 0) {
                columns.set(left, new Span(columns.get(left).start, columns.remove(left + 1).end));
                k = left - 1;
            }
        }
        return columns;
    }

    /** Whether the middle one of three is part of the first. A column that is flush at one end grows at the other. */
    private static boolean belongsLeft(List<Span> three, List<String> body, String header) {
        Span before = three.getFirst();
        boolean words = body.stream().anyMatch(line -> cut(line, before).chars().anyMatch(Character::isLetter));
        boolean clock = body.stream().anyMatch(line -> cut(line, three.get(1)).matches("\\d+:\\d\\d.*"));
        List<String> lines = Stream.concat(Stream.of(header), body.stream()).toList();
        return clock
                || leaning(lines, before) < 0
                || (leaning(lines, three.getLast()) <= 0 && leaning(lines, before) == 0 && words);
    }

    /** Negative if more lines are flush left than flush right, and positive if fewer are. */
    private static int leaning(List<String> lines, Span column) {
        return lines.stream()
                .map(line -> taken(List.of(line), 0))
                .mapToInt(places -> Boolean.compare(places.get(column.end - 1), places.get(column.start)))
                .sum();
    }

    private static String cut(String line, Span column) {
        int[] characters =
                line.codePoints().limit(column.end).skip(column.start).toArray();
        return new String(characters, 0, characters.length).strip();
    }

    private static boolean has(BitSet places, Span span) {
        return !places.get(span.start, span.end).isEmpty();
    }

    /** The places at which more than so many lines have something other than a space. */
    private static BitSet taken(List<String> lines, int ignored) {
        int[] counts = new int[lines.stream().mapToInt(String::length).max().orElse(0)];
        BitSet places = new BitSet();
        for (String line : lines) {
            for (int at = 0, place = 0; at < line.length(); at = line.offsetByCodePoints(at, 1), place++) {
                if (line.charAt(at) != ' ' && ++counts[place] > ignored) {
                    places.set(place);
                }
            }
        }
        return places;
    }

    private static List<Span> spans(BitSet places) {
        List<Span> spans = new ArrayList<>();
        for (int start = places.nextSetBit(0); start >= 0; start = places.nextSetBit(spans.getLast().end)) {
            spans.add(new Span(start, places.nextClearBit(start)));
        }
        return spans;
    }
}
