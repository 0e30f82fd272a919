package furrow.app.pivot;

import furrow.app.grid.Outline;
import furrow.app.grid.Sheet;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.engine.Session;
import furrow.engine.Snapshot;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import furrow.engine.task.Monitor;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A pivot's answer as it is folded, and the way back from its cells to their rows. Its sheet keeps it readable. */
public final class Report implements Outline {
    private static final int MOST_LISTED_GROUPS = 1000;

    private final Answer answer;
    private final Table depths;
    private final List<Head> heads = new ArrayList<>();

    /**
     * What a pivot's queries have given, before anything is folded.
     *
     * @param filtered whether groups may have been dropped
     * @param lines as {@link RowGroups} makes them
     */
    record Answer(PivotQuery query, boolean filtered, Table leaves, Table lines, ColumnGroups columns) {}

    private Report(Answer answer, Pivot pivot, Table depths) {
        this.answer = answer;
        this.depths = depths;
        for (Key key : pivot.rows()) {
            String name = answer.leaves().names().get(heads.size());
            heads.add(new Head(key.label(), key.label(), List.of(), -1, name, false, false, key.notation()));
        }
        heads.addAll(answer.columns().heads(pivot));
    }

    static Sheet sheet(Answer answer, Pivot pivot, Scratch scratch) {
        Table lines = RowGroups.folded(answer.lines(), pivot, scratch);
        int width = answer.leaves().width();
        Report report = new Report(answer, pivot, lines.withColumns(List.of(width)));
        Table shown = new Table(answer.leaves().names(), lines.columns().subList(0, width));
        return new Sheet(new Snapshot(shown), scratch.zone(), report);
    }

    /** Nothing unless the sheet shows a pivot. */
    public static Optional<Report> of(Sheet sheet) {
        return sheet.outline().filter(Report.class::isInstance).map(Report.class::cast);
    }

    /** The same answer under the folds of a pivot that asks the same. It reads none of the source's rows. */
    public Sheet refolded(Pivot pivot, Session session, Monitor monitor) {
        try (Scratch scratch = new Scratch(session, monitor)) {
            return sheet(answer, pivot, scratch);
        }
    }

    /** The conditions that pick, from the filtered source, the rows behind a cell of this report's sheet. It reads rows. */
    public List<String> drill(Sheet sheet, long row, int position) {
        PivotQuery query = answer.query();
        Group down = groupOf(sheet, row);
        List<String> conditions = new ArrayList<>(down.conditions(level -> query.keyExpression(false, level)));
        if (answer.filtered() && isTotal(down.depth())) {
            conditions.add(remainingGroups(sheet.zone()));
        }
        if (position >= keys()) {
            conditions.addAll(
                    answer.columns().groupOf(position - keys()).conditions(level -> query.keyExpression(true, level)));
        }
        return conditions;
    }

    /** What folds or opens the group of a row, or for a leaf the group that it lies in, if there is one. It reads rows. */
    public Optional<Fold> foldOfRow(Sheet sheet, long row) {
        return foldOf(groupOf(sheet, row), keys() - 1, false);
    }

    /** What folds or opens the group with at most so many keys that a column lies in, if there is one. */
    public Optional<Fold> foldOfColumn(int position, int most) {
        int depth = Math.min(most, answer.query().pivot().columns().size() - 1);
        return position < keys() ? Optional.empty() : foldOf(answer.columns().groupOf(position - keys()), depth, true);
    }

    @Override
    public boolean isNested() {
        return answer.query().pivot().subtotals() && keys() > 1;
    }

    @Override
    public boolean hasTotals() {
        return answer.lines().rows() > leaves().rows() || heads.stream().anyMatch(Head::total);
    }

    @Override
    public int keys() {
        return answer.query().pivot().rows().size();
    }

    @Override
    public List<Head> heads() {
        return heads;
    }

    @Override
    public Table leaves() {
        return answer.leaves();
    }

    @Override
    public Table depths() {
        return depths;
    }

    @Override
    public List<Table> tables() {
        return List.of(answer.leaves(), answer.lines(), depths);
    }

    private String remainingGroups(ZoneId zone) {
        if (leaves().rows() > MOST_LISTED_GROUPS) {
            throw FurrowException.limit("this total is of more than " + Figures.count(MOST_LISTED_GROUPS)
                    + " filtered groups, which are too many to list. Filter their rows in the builder instead.");
        }
        try (Snapshot held = new Snapshot(leaves())) {
            return QueryText.any(LongStream.range(0, leaves().rows())
                    .mapToObj(row -> QueryText.all(read(held, row, keys(), zone)
                            .conditions(level -> answer.query().keyExpression(false, level))))
                    .toList());
        }
    }

    private static Optional<Fold> foldOf(Group group, int most, boolean across) {
        int depth = Math.min(group.depth(), most);
        return depth > 0 ? Optional.of(group.at(depth).fold(across)) : Optional.empty();
    }

    private static Group groupOf(Sheet sheet, long row) {
        return read(sheet.snapshot(), row, Math.abs(sheet.depths(row, 1)[0]), sheet.zone());
    }

    private static Group read(Snapshot rows, long row, int depth, ZoneId zone) {
        return new Group(IntStream.range(0, depth)
                .mapToObj(key -> new Group.Value(rows.table().column(key).type(), rows.cells(key, row, 1, zone)[0]))
                .toList());
    }
}
