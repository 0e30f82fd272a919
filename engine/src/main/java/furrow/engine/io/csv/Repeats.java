package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lines around a table that are no rows when they come again, as where files were joined or a page begins. */
final class Repeats {
    static final Repeats NONE = new Repeats(new byte[0][], 0, List.of());

    private static final List<String> LEADS = List.of("", "\uFEFF", "\f");
    private static final int MOST_LINES = 48;
    private static final int MOST_PAGE_TITLES = 2;

    private final byte[][] lines;

    /** A bit for each length modulo 64, which spares most rows the comparison. */
    private final long lengths;

    private final List<PageTitle> pages;

    /** A title that comes again with another page number. */
    private record PageTitle(String start, Pattern whole) {
        private static final Pattern NUMBERED =
                Pattern.compile("(?i)\\f?(.*\\b(?:page|seite|pagina|side|sida))\\b[ .:]*\\d+(.*)");

        static @Nullable PageTitle of(byte[] line) {
            Matcher parts = NUMBERED.matcher(new String(line, ISO_8859_1));
            return parts.matches()
                    ? new PageTitle(
                            parts.group(1),
                            Pattern.compile(Pattern.quote(parts.group(1)) + "[ .:]*\\d+ *"
                                    + Pattern.quote(parts.group(2).strip()) + " *"))
                    : null;
        }

        boolean matches(byte[] text, int from, int to) {
            int first = from < to && text[from] == '\f' ? from + 1 : from;
            int same = 0;
            while (same < start.length() && first + same < to && (text[first + same] & 0xFF) == start.charAt(same)) {
                same++;
            }
            return same == start.length()
                    && whole.matcher(new String(text, first, to - first, ISO_8859_1))
                            .matches();
        }
    }

    private Repeats(byte[][] lines, long lengths, List<PageTitle> pages) {
        this.pages = pages;
        this.lines = lines;
        this.lengths = lengths;
    }

    Repeats with(byte[] line) {
        if (lines.length >= MOST_LINES || line.length == 0) {
            return this;
        }
        byte[][] more = Arrays.copyOf(lines, lines.length + LEADS.size());
        long all = lengths;
        for (int k = 0; k < LEADS.size(); k++) {
            byte[] lead = LEADS.get(k).getBytes(UTF_8);
            byte[] led = Arrays.copyOf(lead, lead.length + line.length);
            System.arraycopy(line, 0, led, lead.length, line.length);
            more[lines.length + k] = led;
            all |= 1L << led.length;
        }
        return new Repeats(more, all, pages);
    }

    /** A line above the header, which may count the pages. */
    Repeats withTitle(byte[] line) {
        PageTitle page = pages.size() < MOST_PAGE_TITLES ? PageTitle.of(line) : null;
        return page == null
                ? with(line)
                : new Repeats(
                        lines,
                        lengths,
                        Stream.concat(pages.stream(), Stream.of(page)).toList());
    }

    boolean has(byte[] text, int from, int to) {
        return ((lengths >>> (to - from) & 1) != 0 && equalsAny(text, from, to))
                || (!pages.isEmpty() && pages.stream().anyMatch(page -> page.matches(text, from, to)));
    }

    private boolean equalsAny(byte[] text, int from, int to) {
        for (byte[] line : lines) {
            if (line[0] == text[from] && Arrays.equals(line, 0, line.length, text, from, to)) {
                return true;
            }
        }
        return false;
    }
}
