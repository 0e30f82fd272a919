package furrow.engine.io;

import furrow.engine.column.Column;
import furrow.engine.column.SequenceColumn;
import furrow.engine.io.Revision.Field;
import furrow.engine.kernel.Lineage;
import furrow.engine.kernel.RowNumbers;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which rows and columns of an import those of a later table are. */
final class Descent {
    private final Table table;
    private final Table imported;

    /** For each column of the table, its position in the import, or -1. */
    private final int[] positions;

    /** How many columns lead back to the import through each list of row numbers. */
    private final Map<Column, Integer> votes = new LinkedHashMap<>();

    /** {@code origins} gives the position that a column has in the import, or -1. */
    Descent(Table table, Table imported, ToIntFunction<Column> origins) {
        this.table = table;
        this.imported = imported;
        positions = new int[table.width()];
        int[] shown = new int[table.width()];
        BitSet taken = new BitSet();
        for (int k = 0; k < positions.length; k++) {
            Lineage lineage = Lineage.of(table.column(k), column -> origins.applyAsInt(column) >= 0);
            shown[k] = lineage == null ? -1 : origins.applyAsInt(lineage.source());
            if (lineage != null) {
                votes.merge(lineage.rows(), 1, Integer::sum);
            }
            positions[k] = claim(imported.position(table.names().get(k)), taken);
        }
        // A name counts first, since a copy of a column leads back to it too.
        for (int k = 0; k < positions.length; k++) {
            positions[k] = positions[k] >= 0 ? positions[k] : claim(shown[k], taken);
        }
    }

    private static int claim(int position, BitSet taken) {
        if (position < 0 || taken.get(position)) {
            return -1;
        }
        taken.set(position);
        return position;
    }

    /**
     * The import's row for each of the table's, or missing. A guess does no harm where all cells are compared anyway.
     *
     * @param sure whether to give null instead of a guess
     */
    @Nullable
    Column rows(boolean sure) {
        if (sure && votes.size() != 1) {
            return null;
        }
        return votes.isEmpty()
                ? RowNumbers.missingOutside(new SequenceColumn(0, table.rows()), imported.rows())
                : Collections.max(votes.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
    }

    /**
     * The columns of the file to be: the table's, and those that the import left out, each after its old neighbour.
     *
     * @param places where the file has each column of the import
     */
    List<Field> fields(List<Integer> places, int width) {
        List<Field> fields = new ArrayList<>();
        for (int k = 0; k < positions.length; k++) {
            String name = table.names().get(k);
            boolean known = positions[k] >= 0;
            boolean renamed = !known || !name.equals(imported.names().get(positions[k]));
            fields.add(new Field(known ? places.get(positions[k]) : -1, k, table.column(k), renamed ? name : null));
        }
        int[] order = IntStream.of(positions).filter(position -> position >= 0).toArray();
        if (Arrays.equals(order, IntStream.of(order).sorted().toArray())) {
            // An order that only the import's selection gave is not one for the file.
            Iterator<Field> inFile = fields.stream()
                    .filter(field -> field.place() >= 0)
                    .sorted(Comparator.comparingInt(Field::place))
                    .toList()
                    .iterator();
            fields.replaceAll(field -> field.place() < 0 ? field : inFile.next());
        }
        Set<Integer> read = new HashSet<>(places);
        for (int place = 0; place < width; place++) {
            if (!read.contains(place)) {
                int at = fields.size();
                while (at > 0
                        && (fields.get(at - 1).place() < 0 || fields.get(at - 1).place() > place)) {
                    at--;
                }
                fields.add(at, new Field(place, -1, null, null));
            }
        }
        return fields;
    }
}
