package furrow.app.clean;

import static furrow.app.clean.Statements.listed;
import static furrow.app.clean.Statements.shown;
import static java.util.stream.Collectors.joining;

import furrow.app.clean.Outcome.Remark;
import furrow.app.steps.Edit;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.engine.Variable;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Puts the rows of other tables below a table's own, matching columns by name. */
final class AppendForm extends Form {
    private static final int ROWS_OF_EACH = 4;

    private final Field.Names tables;
    private final Field.Text origin;

    AppendForm(Subject subject) {
        super(subject, "Append Tables");
        List<String> alike = subject.others().stream()
                .filter(other -> other.columns().stream()
                                        .filter(name -> subject.table().position(name) >= 0)
                                        .count()
                                * 2
                        > other.columns().size())
                .map(Variable::name)
                .toList();
        tables = ask(new Field.Names("Tables", subject.otherNames(), alike));
        origin = ask(new Field.Text("Column of origin", "", "none; or a name for a column that says each row's table"));
    }

    @Override
    boolean needsAllRows() {
        return true;
    }

    @Override
    Proposal propose() {
        List<String> added = tables.get();
        if (added.isEmpty()) {
            return Proposal.asking("Choose the tables whose rows are to follow, in their order.");
        }
        List<String> all =
                Stream.concat(Stream.of(subject.name()), added.stream()).toList();
        Stream<String> names = all.stream().map(QueryText::name);
        String stack = origin.get().isBlank()
                ? names.collect(joining(", ", "rbind(", ", fill = TRUE)"))
                : names.map(name -> name + " = " + name)
                        .collect(joining(
                                ", ",
                                "rbindlist(list(",
                                "), fill = TRUE, idcol = " + Statements.text(subject.newName(origin.get())) + ")"));
        Edit edit = subject.edit(Statements.assign(subject, stack), "Append " + listed(added));
        return trial -> {
            Table own = trial.table();
            long rows = all.stream().mapToLong(name -> trial.table(name).rows()).sum();
            List<Remark> remarks = new ArrayList<>(List.of(Remark.fact("The table would grow from "
                    + Figures.count(own.rows()) + " to " + Figures.count(rows, "row") + ".")));
            added.forEach(name -> compare(trial, own, name, remarks));
            all.forEach(name -> trial.shorten(name, ROWS_OF_EACH));
            return new Outcome(edit, remarks, trial.sample(trial.apply(edit)));
        };
    }

    private static void compare(Trial trial, Table own, String name, List<Remark> remarks) {
        Table other = trial.table(name);
        List<String> lacking = namesOnlyIn(own, other);
        List<String> extra = namesOnlyIn(other, own);
        if (!lacking.isEmpty()) {
            remarks.add(Remark.warning(
                    shown(name) + " lacks " + listed(lacking) + ", which would be missing in its rows."));
        }
        if (!extra.isEmpty()) {
            remarks.add(Remark.warning(shown(name) + " also has " + listed(extra) + ", which would be added."));
        }
        for (String column : own.names()) {
            DataType mine = Trial.column(own, column).type();
            DataType theirs = other.position(column) < 0
                    ? mine
                    : Trial.column(other, column).type();
            if (mine.kind() != theirs.kind() && !(mine.isQuantity() && theirs.isQuantity())) {
                String difference = shown(column) + " is " + mine + " here, but " + theirs + " in " + shown(name);
                remarks.add(Remark.warning(
                        difference + ", and would be " + common(trial, own, other, column, difference) + "."));
            }
        }
    }

    private static DataType common(Trial trial, Table own, Table other, String column, String difference) {
        try {
            List<String> one = List.of(column);
            return trial.ask(
                            Trial.select(own, one),
                            Trial.select(other, one),
                            "rbind(head(DT, 1000), head(other, 1000))")
                    .column(0)
                    .type();
        } catch (QueryException unfit) {
            throw FurrowException.type(difference + ". Change the type of one first.");
        }
    }

    private static List<String> namesOnlyIn(Table table, Table other) {
        return table.names().stream().filter(name -> other.position(name) < 0).toList();
    }
}
