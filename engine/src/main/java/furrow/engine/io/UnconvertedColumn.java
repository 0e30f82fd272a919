package furrow.engine.io;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.memory.Region;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Holds the place of a column of delimited text or JSON that was not converted. It is stored as missing, and must never be
 * read as that: a failure is better than a wrong answer.
 */
record UnconvertedColumn(String name, long rows) implements Column {

    /** Takes the setting {@link Staged#CONVERTED}. */
    static Table outside(String converted, Table table) {
        Set<String> numbers = Set.of(converted.split(", ", 0));
        List<Column> columns = new ArrayList<>();
        for (String name : table.names()) {
            boolean isThere = numbers.contains(Integer.toString(columns.size() + 1));
            columns.add(isThere ? table.column(columns.size()) : new UnconvertedColumn(name, table.rows()));
        }
        return new Table(table.names(), columns);
    }

    static boolean isNoneIn(ColumnSelection wanted, Table table) {
        for (int position = 0; position < table.width(); position++) {
            if (table.column(position) instanceof UnconvertedColumn column && wanted.has(column.name, position)) {
                return false;
            }
        }
        return true;
    }

    @Override
    public DataType type() {
        return DataType.LOGICAL;
    }

    @Override
    public void read(long from, int count, Batch out) {
        out.reset(count);
        gather(out);
    }

    @Override
    public void gather(Batch batch) {
        if (batch.missingCount() < batch.size) {
            throw new IllegalStateException("the column " + name + " was taken to be unused, and was not converted");
        }
    }

    @Override
    public void regions(Consumer<Region> visitor) {}
}
