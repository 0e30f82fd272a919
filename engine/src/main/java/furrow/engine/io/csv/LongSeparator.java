package furrow.engine.io.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import furrow.engine.io.ImportOptions;
import furrow.engine.io.Staged;
import java.util.Map;

/** Cuts at a separator of several bytes, such as {@code ::}. A cell in quotes may hold it, but no line end. */
final class LongSeparator implements LineCutter {
    private final String name;
    private final byte[] separator;
    private final int quote;

    /** The quote is a character, or {@link ImportOptions#NONE}. */
    LongSeparator(String separator, int quote) {
        name = separator;
        this.separator = separator.getBytes(UTF_8);
        this.quote = quote;
    }

    @Override
    public void cut(byte[] text, int from, int to, Row row) {
        for (int at = from; at <= to; at += separator.length) {
            int close = at < to && text[at] == quote ? closingQuote(text, at, to) : -1;
            if (close >= 0) {
                addUnquoted(text, at + 1, close, row);
                at = close + 1;
            } else {
                int start = at;
                while (at < to && !(text[at] == separator[0] && Lines.startsWith(text, at, to, separator))) {
                    at++;
                }
                row.add(text, start, at);
            }
        }
    }

    @Override
    public void describe(Map<String, String> settings) {
        settings.put(Staged.SEPARATOR, name);
    }

    private int closingQuote(byte[] text, int open, int to) {
        for (int at = open + 1; at < to; at++) {
            if (text[at] == quote && (at + 1 == to || Lines.startsWith(text, at + 1, to, separator))) {
                return at;
            }
            at += text[at] == quote && text[at + 1] == quote ? 1 : 0;
        }
        return -1;
    }

    private void addUnquoted(byte[] text, int from, int to, Row row) {
        row.add(text, from, from);
        int start = from;
        for (int at = from; at + 1 < to; at++) {
            if (text[at] == quote && text[at + 1] == quote) {
                row.extend(text, start, ++at);
                start = at + 1;
            }
        }
        row.extend(text, start, to);
    }
}
