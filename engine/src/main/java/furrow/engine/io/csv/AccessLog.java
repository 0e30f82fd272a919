package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the Common and Combined Log Formats of Apache, nginx and their like, with or without the site first. */
final class AccessLog implements ServerLog {
    private static final List<String> NAMES = List.of(
            "site",
            "client",
            "identity",
            "user",
            "time",
            "method",
            "path",
            "protocol",
            "status",
            "bytes",
            "referrer",
            "agent");
    private static final String MONTHS = "JanFebMarAprMayJunJulAugSepOctNovDec";
    private static final byte[] MONTH_NUMBERS = "-01-02-03-04-05-06-07-08-09-10-11-12-".getBytes(UTF_8);
    private static final byte[] T = {'T'};
    private static final byte[] HTTP = "HTTP/".getBytes(UTF_8);
    private static final int TIME_BYTES = "14/Jan/2025:10:00:00 +0100".length();

    /** How many words come before the time. */
    private final int leading;

    private AccessLog(int leading) {
        this.leading = leading;
    }

    /** Null unless one of the lines is a request. */
    static @Nullable AccessLog of(List<String> lines) {
        for (String line : lines) {
            int time = line.indexOf("] \"") - TIME_BYTES;
            if (time > 2 && line.startsWith(" [", time - 2)) {
                int words = line.substring(0, time - 2).split(" ", -1).length;
                byte[] text = line.substring(time).getBytes(UTF_8);
                if ((words == 3 || words == 4)
                        && month(text, 0) >= 0
                        && !line.substring(0, time).matches(".*[,;|\t\"].*")) {
                    return new AccessLog(words);
                }
            }
        }
        return null;
    }

    @Override
    public void cut(byte[] text, int from, int to, Row row) {
        int time = from;
        do {
            time = Lines.find(text, time + 1, to, '[');
        } while (time < to && text[time - 1] != ' ');
        int request = ++time + TIME_BYTES + 2;
        int month = request < to && text[request - 2] == ']' && text[request] == '"' ? month(text, time) : -1;
        if (month < 0) {
            row.add(text, from, to);
            return;
        }
        // The last of these, the user, may have spaces.
        for (int k = 1, at = from; k <= leading; k++) {
            int end = k == leading ? time - 2 : Lines.find(text, at, time - 2, ' ');
            add(text, at, end, row);
            at = Math.min(time - 2, end + 1);
        }
        addTime(text, time, month, row);
        int close = closingQuote(text, request, to);
        addRequest(text, request + 1, close, row);
        for (int at = close + 1; (at = Lines.skipSpaces(text, at, to)) < to; ) {
            int quotes = text[at] == '"' ? 1 : 0;
            int end = quotes == 1 ? closingQuote(text, at, to) : Lines.find(text, at, to, ' ');
            add(text, at + quotes, end, row);
            at = end + quotes;
        }
    }

    @Override
    public List<String> names() {
        return NAMES.subList(4 - leading, NAMES.size());
    }

    /** Counted from 0, or -1 if no time starts here. */
    private static int month(byte[] text, int time) {
        for (int at = 0; text[time + 2] == '/' && text[time + 11] == ':' && at < MONTHS.length(); at += 3) {
            if (text[time + 3] == MONTHS.charAt(at)
                    && text[time + 4] == MONTHS.charAt(at + 1)
                    && text[time + 5] == MONTHS.charAt(at + 2)) {
                return at / 3;
            }
        }
        return -1;
    }

    /** Respells {@code 14/Jan/2025:10:00:00 +0100} as ISO 8601. */
    private static void addTime(byte[] text, int time, int month, Row row) {
        row.add(text, time + 7, time + 11);
        row.extend(MONTH_NUMBERS, 3 * month, 3 * month + 4);
        row.extend(text, time, time + 2);
        row.extend(T, 0, 1);
        row.extend(text, time + 12, time + 20);
        row.extend(text, time + 21, time + TIME_BYTES);
    }

    /** What is not a method, a path and perhaps a protocol, such as a scanner's bytes, stays whole as the path. */
    private static void addRequest(byte[] text, int from, int to, Row row) {
        int method = from;
        while (method < to && text[method] >= 'A' && text[method] <= 'Z') {
            method++;
        }
        boolean proper = method > from && method < to && text[method] == ' ';
        int protocol = to;
        while (protocol > method && text[protocol - 1] != ' ') {
            protocol--;
        }
        boolean named = proper && protocol > method + 1 && Lines.startsWith(text, protocol, to, HTTP);
        add(text, from, proper ? method : from, row);
        add(text, proper ? method + 1 : from, named ? protocol - 1 : to, row);
        add(text, named ? protocol : to, to, row);
    }

    private static int closingQuote(byte[] text, int open, int to) {
        int at = open + 1;
        while (at < to && !(text[at] == '"' && (at + 1 == to || text[at + 1] == ' '))) {
            at += text[at] == '\\' ? 2 : 1;
        }
        return Math.min(at, to);
    }

    /** A dash is a log's missing value. Escapes stay, since they may stand for bytes that are no text. */
    private static void add(byte[] text, int from, int to, Row row) {
        row.add(text, from, to - from == 1 && text[from] == '-' ? from : to);
    }
}
