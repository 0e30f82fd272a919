package furrow.engine.error;

import furrow.engine.api.Api;
import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the password in a database's address, however that is mistyped. */
@Api
public final class Addresses {
    /** The start of an address. A file's path has lost one of the slashes. */
    private static final String SCHEME =
            "(?:jdbc:|(?:postgres(?:ql)?|mysql|mariadb|mssql|sqlserver|trino|presto|oracle|redshift|snowflake|clickhouse"
                    + "|mongodb|db2)(?:\\+\\w+)?:/)";

    private static final String SETTING = "(?:host(?:addr)?|port|dbname|database(?:name)?|server|data source|dsn|driver"
            + "|user(?:name| id)?|uid|ssl(?:mode)?|encrypt|trustservercertificate)\\s*=";

    private static final Pattern START =
            Pattern.compile("(?is)\\s*(?:" + SCHEME + "|(?=\\w[\\w ]*=)(?:.*[\\s;])?" + SETTING + ")");

    private static final Pattern IN_PROSE = Pattern.compile("(?i)\\b" + SCHEME + ".*");

    /** A password may hold any separator, so only a well-known setting ends it. */
    private static final Pattern PROPERTY =
            Pattern.compile("(?is)(?:pas+w[a-z]{1,3}|pwd|token|secret|\\bpass|\\bpw)\\s*="
                    + "(?<password>\\s*'(?:[^'\\\\]++|\\\\.)*+'(?!\\S)|.*?(?=[&;\\s]" + SETTING + "|$))");

    /** {@code user:password@}, or Oracle's {@code user/password@}. A port before {@code user=me@firm} is neither. */
    private static final Pattern BEFORE_HOST = Pattern.compile("(?is)\\s*"
            + "(?:(?:[\\w+:.-]*://+|jdbc:\\w+//)[^/:;?\\[]*:"
            + "|(?>(?:jdbc:)?(?:postgres\\w*|mysql|mariadb|trino|sqlserver|oracle:\\w+):/*|(?!jdbc:))"
            + "[^/:;?\\[@=]+(?::(?!//)|/(?=[^/]*@)))"
            + "(?!\\d{1,5}(?:[/,][^@;?]*)?[;?:][^@]*=[^@]*@)(?<password>.+)@");

    private Addresses() {}

    /** Whether a text is by its form a database's address: a URL, or settings such as {@code host=h user=me}. */
    public static boolean isOne(String text) {
        return START.matcher(text).lookingAt();
    }

    /** The positions of an address's characters that belong to a password. */
    public static BitSet passwordIn(String address) {
        BitSet found = new BitSet();
        // Before its settings, SQLite has a path, in which anything may stand.
        int settings = address.startsWith("jdbc:sqlite:") ? (address + "?").indexOf('?') : 0;
        for (Matcher property = PROPERTY.matcher(address).region(settings, address.length()); property.find(); ) {
            found.set(property.start("password"), property.end("password"));
        }
        Matcher login = BEFORE_HOST.matcher(address);
        if (login.lookingAt() && !address.endsWith(".jar")) {
            found.set(login.start("password"), login.end("password"));
        }
        return found;
    }

    /** The positions of the passwords of the addresses that prose quotes. */
    public static BitSet passwordsInProse(String text) {
        BitSet found = new BitSet();
        IN_PROSE.matcher(text)
                .results()
                .forEach(
                        address -> passwordIn(address.group()).stream().forEach(at -> found.set(address.start() + at)));
        return found;
    }

    /** A message or a stack trace, with an ellipsis for the password of each address that it quotes. */
    public static String hideIn(String message) {
        return without(passwordsInProse(message), message, 0, message.length(), "…");
    }

    /** A stretch of a text, with a mark in place of each run of hidden positions. */
    public static String without(BitSet hidden, String text, int from, int to, String mark) {
        StringBuilder rest = new StringBuilder();
        IntStream.range(from, to).forEach(at -> {
            if (!hidden.get(at)) {
                rest.append(text.charAt(at));
            } else if (at == from || !hidden.get(at - 1)) {
                rest.append(mark);
            }
        });
        return rest.toString();
    }
}
