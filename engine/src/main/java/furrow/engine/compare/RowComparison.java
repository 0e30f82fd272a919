package furrow.engine.compare;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.GatheredColumn;
import furrow.engine.column.PartedPool;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.TextPool;
import furrow.engine.group.Grouping;
import furrow.engine.join.OneToOne;
import furrow.engine.join.OneToOne.Sides;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.Pools;
import furrow.engine.kernel.RowSet;
import furrow.engine.kernel.Unequal;
import furrow.engine.task.Job;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the rows in which two tables differ. */
public final class RowComparison {
    /** Translating a dictionary pays if it has this many times fewer texts than the column has rows. */
    private static final int DICTIONARY_ADVANTAGE = 4;

    final List<Versions> columns;

    /** The new table's rows that have changed, and their rows in the old one. */
    final Column changed;

    final Column changedOld;
    final Column added;
    final Column removed;

    /** For each of the columns that both tables have and that is no key, whether each changed row differs in it. */
    final Map<String, Column> cells = new LinkedHashMap<>();

    final Differences found;

    /**
     * A column in the two tables, of which one may lack it.
     *
     * @param both its values in one type; null unless both have it
     */
    public record Versions(
            String name,
            boolean isKey,
            @Nullable DataType oldType,
            @Nullable DataType newType,
            @Nullable Sides both) {}

    /** Some column must be a key. Numbers that are at most {@code tolerance} apart are the same, except in a key. */
    public RowComparison(Job job, List<Versions> columns, double tolerance) {
        this.columns = columns;
        OneToOne pairs = OneToOne.of(job, sides(true), sides(false));
        added = pairs.onlyInI();
        removed = pairs.onlyInX();
        try (Job.Step step = job.step("compare cells")) {
            Map<String, Column> unequal = new LinkedHashMap<>();
            for (Versions column : columns) {
                if (!column.isKey && column.both != null) {
                    Sides quick = asCodes(job, column.both);
                    unequal.put(
                            column.name,
                            Unequal.between(GatheredColumn.of(quick.x(), pairs.xRows()), quick.i(), tolerance));
                }
            }
            changed = RowSet.where(job, OneToOne.anyInPairs(pairs.xRows(), unequal.values()));
            changedOld = Columns.flatten(job, GatheredColumn.of(pairs.xRows(), changed));
            unequal.forEach((name, test) -> cells.put(name, Columns.copy(job, GatheredColumn.of(test, changed))));
            step.rows(pairs.xRows().rows(), changed.rows());
        }
        found = new Differences(
                added.rows(),
                removed.rows(),
                changed.rows(),
                pairs.xRows().rows() - added.rows() - changed.rows(),
                pairs.repeatedKeys(),
                columns.stream().map(column -> fieldOf(job, column)).toList());
    }

    private List<Sides> sides(boolean keys) {
        return columns.stream()
                .filter(column -> column.isKey == keys)
                .flatMap(column -> Stream.ofNullable(column.both))
                .toList();
    }

    /** Texts that repeat as numbers that are equal just if the texts are; anything else as it is. */
    private static Sides asCodes(Job job, Sides texts) {
        Column old = Pools.compact(job, texts.x());
        Column now = Pools.compact(job, texts.i());
        TextPool oldPool = old.pool();
        TextPool newPool = now.pool();
        if (oldPool == null
                || newPool == null
                || oldPool.size() + newPool.size() > (old.rows() + now.rows()) / DICTIONARY_ADVANTAGE
                || oldPool instanceof PartedPool
                || newPool instanceof PartedPool) {
            return texts;
        }
        Column entries = Columns.stack(job, List.of(oldPool.entries(), newPool.entries()));
        Column numbers = Columns.copy(job, Grouping.of(job, List.of(entries)).ids(job));
        return new Sides(
                GatheredColumn.of(numbers, RelabelledColumn.plus(old, 0)),
                GatheredColumn.of(numbers, RelabelledColumn.plus(now, oldPool.size())));
    }

    private Differences.Field fieldOf(Job job, Versions column) {
        Column differs = cells.get(column.name);
        return new Differences.Field(
                column.name,
                column.isKey,
                column.oldType,
                column.newType,
                differs == null ? 0 : new RowSet(job, differs).count());
    }
}
