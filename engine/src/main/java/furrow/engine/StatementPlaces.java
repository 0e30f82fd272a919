package furrow.engine;

import furrow.engine.sql.parse.SqlParser;
import furrow.engine.syntax.Language;
import furrow.engine.syntax.Node;
import furrow.engine.syntax.Parser;
import furrow.engine.syntax.Place;
import furrow.engine.syntax.QueryException;
import java.util.List;

/** Tells a script's statements apart, without running it. */
public final class StatementPlaces {
    private StatementPlaces() {}

    /**
     * The last statement that starts before a position, or on its line. A script whose statements cannot be told apart
     * is given whole.
     */
    public static Place around(Language language, String script, int position) {
        List<Place> all = of(language, script);
        Place chosen = all.isEmpty() ? new Place(script, 0, script.length()) : all.getFirst();
        for (Place next : all) {
            boolean leadsUpToIt = position < next.start()
                    && script.lastIndexOf('\n', position - 1) >= chosen.end()
                    && script.substring(position, next.start()).matches("\\h*");
            if (next.start() <= position || leadsUpToIt) {
                chosen = next;
            }
        }
        return chosen;
    }

    /** Where they all are; none if they cannot be told apart. */
    public static List<Place> of(Language language, String script) {
        try {
            return language == Language.SQL
                    ? SqlParser.statements(new Place(script, 0, script.length()))
                    : Parser.parse(script).stream().map(Node::place).toList();
        } catch (QueryException _) {
            return List.of();
        }
    }
}
