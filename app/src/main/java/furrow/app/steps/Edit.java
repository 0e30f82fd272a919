package furrow.app.steps;

/**
 * What an action does to a table.
 *
 * @param table the variable that the statement changes or makes
 * @param words what it does, as the list of steps says it: "Trim Customer"
 * @param statement one statement, which {@code QueryText} has helped to write
 * @param rows if it names rows by where they stand, their numbers as an expression, such as {@code c(3, 7)}; else empty
 */
public record Edit(String table, String words, String statement, String rows) {
    /** A statement that means the same on any version of the table. */
    public static Edit of(String table, String words, String statement) {
        return new Edit(table, words, statement, "");
    }

    /** The same edit, which is repeated only where these rows hold the records that they hold now. */
    public Edit atRows(String numbers) {
        return new Edit(table, words, statement, numbers);
    }
}
