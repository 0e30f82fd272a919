package furrow.engine.syntax;

import furrow.engine.api.Api;
import java.util.Collection;
import java.util.Locale;

/** Finds the name that a mistyped one was probably meant to be. */
@Api
public final class Spelling {
    private static final int LONGEST_NAME = 100;

    private Spelling() {}

    /** A sentence to append to an error, with a leading space, or nothing if no name is close. */
    public static String suggest(String typed, Collection<String> known) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        int best = typed.length() > LONGEST_NAME ? 0 : (typed.length() + 1) / 3 + 1;
        String suggestion = "";
        for (String name : known) {
            if (Math.abs(name.length() - typed.length()) < best) {
                int distance = distance(wanted, name.toLowerCase(Locale.ROOT));
                if (distance < best) {
                    best = distance;
                    suggestion = " Did you mean " + quote(name) + "?";
                }
            }
        }
        return suggestion;
    }

    /** A name as a message shows it. */
    public static String quote(String name) {
        String written = Lexer.quoteName(name);
        return written.equals(name) ? "`" + name + "`" : written;
    }

    /** Counts insertions, deletions, changes, and swaps of neighbours. */
    private static int distance(String left, String right) {
        int[][] cost = new int[left.length() + 1][right.length() + 1];
        for (int i = 0; i <= left.length(); i++) {
            for (int j = 0; j <= right.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int change = cost[i - 1][j - 1] + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(change, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && left.charAt(i - 1) == right.charAt(j - 2)
                        && left.charAt(i - 2) == right.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[left.length()][right.length()];
    }
}
