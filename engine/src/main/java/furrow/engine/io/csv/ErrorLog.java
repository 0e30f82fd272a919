package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts the error logs of nginx and Apache. */
final class ErrorLog implements ServerLog {
    private static final List<String> NAMES = List.of("time", "level", "process", "client", "message");

    private final Pattern entry;

    private ErrorLog(String entry) {
        this.entry = Pattern.compile(entry, Pattern.DOTALL);
    }

    /** Null unless the first line is an entry. */
    static @Nullable ErrorLog of(List<String> lines) {
        String first = lines.isEmpty() ? "" : lines.getFirst();
        if (!first.contains("] ")) {
            return null;
        }
        ErrorLog log = new ErrorLog(
                first.startsWith("[")
                        ? "\\[\\w{3} (?<day>\\w{3} \\d\\d) (?<clock>[\\d:.]{8,18})(?<year> \\d{4})] \\[(?<level>[\\w:]+)] "
                                + "(?:\\[pid (?<process>\\d+)[^]]*] )?(?:\\[client (?<client>[^]]*)] )?(?<message>.*)"
                        : "(?<day>\\d{4}/\\d\\d/\\d\\d)(?<year>) (?<clock>[\\d:]{8}) \\[(?<level>\\w+)] (?<process>\\d+)#\\d+: "
                                + "(?=(?:.*?, client: (?<client>[^,]*))?)(?<message>.*)");
        return log.entry.matcher(first).matches() ? log : null;
    }

    @Override
    public void cut(byte[] text, int from, int to, Row row) {
        // One character for each byte, so that the places of groups are those of bytes.
        Matcher found = entry.matcher(new String(text, from, to - from, ISO_8859_1));
        if (!found.matches()) {
            row.add(text, from, to);
            return;
        }
        row.add(text, from + found.start("day"), from + found.end("day"));
        row.extend(text, from + found.start("year"), from + found.end("year"));
        row.extend(text, from + found.start("clock") - 1, from + found.end("clock"));
        for (String name : NAMES.subList(1, NAMES.size())) {
            row.add(text, from + Math.max(0, found.start(name)), from + Math.max(0, found.end(name)));
        }
    }

    @Override
    public List<String> names() {
        return NAMES;
    }
}
