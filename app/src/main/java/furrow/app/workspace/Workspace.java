package furrow.app.workspace;

import furrow.app.chart.ChartState;
import furrow.app.journal.Step;
import furrow.app.tables.ViewState;
import furrow.app.text.Code;
import furrow.engine.syntax.Secrets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/**
 * All that a window has open, as plain values. An empty text means none.
 *
 * @param variables those that exist after the steps; the steps may make others on the way
 * @param current the table that {@code DT} stands for
 * @param closedTabs the views of the tables that have no tab
 */
public record Workspace(
        String zone,
        List<Step> steps,
        List<String> variables,
        String current,
        List<Query> queries,
        String selectedQuery,
        List<Tab> tabs,
        String selectedTab,
        List<Tab> closedTabs) {
    public static final String EXTENSION = ".furrow";

    /** A named script. It is stored line by line, so that a change shows as one line in a diff. */
    public record Query(String name, boolean sql, List<String> lines) {
        /** An empty query has no language: it begins in the usual one. */
        public static Query of(String name, Code code) {
            return code.text().isEmpty()
                    ? new Query(name, false, List.of())
                    : new Query(
                            name,
                            code.isSql(),
                            List.of(Secrets.hide(code.text()).split("\n", -1)));
        }

        public Code code() {
            return Code.stored(sql, text());
        }

        public String text() {
            return String.join("\n", lines);
        }
    }

    /** An open table, what clicks have made of it, and whether it follows its file. */
    public record Tab(String table, ViewState view, ChartState chart, boolean following) {}

    public Workspace {
        zone = ZoneId.of(zone).getId();
        if (queries.stream().map(Query::name).distinct().count() < queries.size()) {
            throw new IllegalArgumentException("two queries have the same name");
        }
    }

    public static Workspace empty(ZoneId zone) {
        return new Workspace(zone.getId(), List.of(), List.of(), "", List.of(), "", List.of(), "", List.of());
    }

    public static boolean isNamedLikeOne(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(EXTENSION);
    }

    public boolean isBlank() {
        return variables.isEmpty()
                && queries.stream().allMatch(query -> query.text().isBlank());
    }

    /** Whether the two differ in more than which tabs are in front, and what their steps met when they last ran. */
    public boolean differsFrom(Workspace other) {
        return !essence().equals(other.essence());
    }

    public Workspace withPaths(UnaryOperator<String> change) {
        List<Step> changed = steps.stream().map(step -> step.withPaths(change)).toList();
        return new Workspace(zone, changed, variables, current, queries, selectedQuery, tabs, selectedTab, closedTabs);
    }

    private Workspace essence() {
        List<Step> bare = steps.stream()
                .map(step -> step.bare().withPaths(KeptFiles::identityOf))
                .toList();
        return new Workspace(zone, bare, variables, "", queries, "", tabs, "", closedTabs);
    }
}
