package furrow.engine.exec;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.SequenceColumn;
import furrow.engine.error.FurrowException;
import furrow.engine.group.Grouping;
import furrow.engine.group.Groups;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.DerivedColumn;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Tables;
import furrow.engine.plan.Correlation;
import furrow.engine.plan.Formula;
import furrow.engine.plan.Plan;
import furrow.engine.plan.Plans;
import furrow.engine.plan.Unnesting;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.value.Vector;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers a subquery for all rows at once, by joins. */
record Subqueries(PlanRunner runner, Formula.Subquery subquery) {
    /** The one answer of a subquery without parameters. */
    Vector once() {
        Plan plan = subquery.plan();
        BitSet used = new BitSet();
        used.set(0, !subquery.testsExistence());
        Table rows = runner.nested(plan, used);
        if (subquery.testsExistence()) {
            return Vector.of(rows.rows() > 0);
        }
        if (rows.rows() > 1) {
            throw tooMany();
        }
        return rows.rows() == 0 ? Vector.missing(subquery.type()) : Vector.of(rows.column(0));
    }

    /** The answer for each row of the arguments. */
    Column forEach(List<Column> arguments) {
        Job job = runner.job();
        long rows = arguments.getFirst().rows();
        try (Job.Step step = job.step("subquery")) {
            step.rows(rows, rows);
            Column partnered = rowsWithPartner(arguments);
            if (partnered != null) {
                return isPresent(RowNumbers.positionsOfDistinct(job, partnered, rows));
            }
            Groups equal = Grouping.of(job, arguments);
            Table domain = numbered(
                    Tables.select(job, unnamed(arguments), equal.firstRows(job)).columns());
            BitSet used = new BitSet();
            used.set(0, subquery.testsExistence() ? 1 : 2);
            Table answers = runner.nested(
                    Unnesting.of(subquery.plan(), subquery.parameters(), new Plan.Scan(domain), subquery.place()),
                    used);
            Column found = RowNumbers.positionsOfDistinct(job, answers.column(0), equal.count());
            if (subquery.testsExistence()) {
                return equal.spread(job, Columns.copy(job, isPresent(found)));
            }
            if (new RowSet(job, isPresent(found)).count() < answers.rows()) {
                throw tooMany();
            }
            return equal.spread(job, Columns.copy(job, GatheredColumn.of(answers.column(1), Columns.copy(job, found))));
        }
    }

    /** The rows for which an {@code EXISTS} is true, if one join can tell; else null. */
    private @Nullable Column rowsWithPartner(List<Column> arguments) {
        Correlation parts = subquery.testsExistence() && runner.rewrites()
                ? Correlation.of(subquery.plan(), subquery.place())
                : null;
        if (parts == null) {
            return null;
        }
        Table left = numbered(arguments);
        List<Formula> conditions = parts.conditions().stream()
                .map(condition -> condition.shifted(left.width()))
                .map(condition -> condition.map(part -> part instanceof Formula.Outer outer
                        ? new Formula.Reference(subquery.parameters().indexOf(outer), outer.type(), outer.place())
                        : null))
                .toList();
        BitSet used = new BitSet();
        used.set(arguments.size());
        return runner.nested(Plans.withPartner(new Plan.Scan(left), parts.rows(), conditions, subquery.place()), used)
                .column(arguments.size());
    }

    private static Table numbered(List<Column> columns) {
        return unnamed(Plans.concat(
                columns, List.of(new SequenceColumn(0, columns.getFirst().rows()))));
    }

    private static Table unnamed(List<Column> columns) {
        return new Table(Collections.nCopies(columns.size(), ""), columns);
    }

    private static Column isPresent(Column positions) {
        return DerivedColumn.of(DataType.LOGICAL, new IsMissing(false, true), positions);
    }

    private QueryException tooMany() {
        return new QueryException(
                FurrowException.Category.VALUE,
                "this gives more than one row where one value is needed. Aggregate them, or add ORDER BY with LIMIT 1.",
                subquery.place());
    }
}
