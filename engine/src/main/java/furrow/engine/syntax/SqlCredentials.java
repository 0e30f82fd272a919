package furrow.engine.syntax;

import furrow.engine.error.Addresses;
import furrow.engine.syntax.Token.Kind;
import java.util.BitSet;
import java.util.regex.Pattern;

/**
 * Finds the passwords in SQL that was written for another system: in a statement that connects or makes an account, in an
 * address that is read from, and in a comment. Text anywhere else is data.
 */
final class SqlCredentials {
    private static final Pattern ADMINISTERING = Pattern.compile(
            "(?i)(?:attach|connect|copy|grant|set)\\s+\\w*['\\w]|(?:create|alter)\\s+(?:(?:or|replace|persistent|temp\\w*)\\s+)*"
                    + "(?:secret|user|role|login|server|subscription|catalog)\\b");
    private static final Pattern SECRET = Pattern.compile("(?i)\\w*(?:password|pwd|secret|token|key|key_id)|by");

    private SqlCredentials() {}

    /** The positions of their characters. A bracket script has none of these. */
    static BitSet in(String script) {
        BitSet found = new BitSet();
        boolean administering = false;
        String before = ";";
        for (Token token : SqlLexer.tokens(script)) {
            Place place = token.place();
            if (token.kind() == Kind.COMMENT) {
                if (place.text().matches("(?s)(?:--\\s|/\\*).*\\S.*")) {
                    add(found, Addresses.passwordsInProse(place.text()), place.start());
                }
                continue;
            }
            if (before.equals(";")) {
                administering = ADMINISTERING
                        .matcher(script)
                        .region(place.start(), script.length())
                        .lookingAt();
            }
            if (place.text().startsWith("'")) {
                int end = place.end() - (token.kind() == Kind.STRING ? 1 : 0);
                String text = script.substring(place.start() + 1, end);
                if (administering && SECRET.matcher(before).matches()) {
                    found.set(place.start() + 1, end);
                } else if (Addresses.isOne(text) && (administering || before.matches("(?i)from|join"))) {
                    add(found, Addresses.passwordIn(text), place.start() + 1);
                }
            }
            before = token.is("=") || token.is("to") ? before : place.text();
        }
        return found;
    }

    private static void add(BitSet found, BitSet positions, int offset) {
        positions.stream().forEach(at -> found.set(offset + at));
    }
}
