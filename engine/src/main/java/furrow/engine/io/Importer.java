package furrow.engine.io;

import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Opens files as tables. So far it reads small comma-separated files without quotes, on the heap. */
public final class Importer {
    public Importer(Path cacheFolder) {}

    /** Reads a file. The job's lease holds the regions of the result. */
    public Imported read(Path file, ImportOptions options, Job job, Consumer<Table> preview) {
        try (Job.Step step = job.step("parse")) {
            List<String[]> lines = Files.readAllLines(file).stream()
                    .map(line -> line.split(",", -1))
                    .toList();
            if (lines.isEmpty()) {
                throw FileErrors.cannotRead(file, "it is empty");
            }
            List<Column> columns = new ArrayList<>();
            for (int i = 0; i < lines.getFirst().length; i++) {
                int at = i;
                columns.add(column(lines.stream()
                        .skip(1)
                        .map(cells -> at < cells.length ? cells[at] : "")
                        .toList()));
            }
            Table table = new Table(List.of(lines.getFirst()), columns);
            step.rows(0, table.rows());
            preview.accept(table);
            return new Imported(table, Map.of("separator", "comma"), List.of(), 0);
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }

    private static Column column(List<String> cells) {
        boolean whole = cells.stream().allMatch(cell -> cell.matches("(-?[0-9]{1,18})?"));
        if (!cells.stream().allMatch(cell -> cell.matches("(-?[0-9]{1,18}([.][0-9]+)?)?"))) {
            return ArrayColumn.ofTexts(cells);
        }
        long[] values = new long[cells.size()];
        BitSet missing = new BitSet();
        for (int row = 0; row < values.length; row++) {
            String cell = cells.get(row);
            if (cell.isEmpty()) {
                missing.set(row);
            } else {
                values[row] = whole ? Long.parseLong(cell) : Double.doubleToLongBits(Double.parseDouble(cell));
            }
        }
        return new ArrayColumn(whole ? DataType.INTEGER : DataType.DOUBLE, values, missing, null);
    }
}
