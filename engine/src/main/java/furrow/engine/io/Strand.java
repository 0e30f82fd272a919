package furrow.engine.io;

import furrow.engine.cache.Stage;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.RelabelledColumn;
import furrow.engine.column.ValueText;
import furrow.engine.io.typed.ExactCast;
import furrow.engine.io.typed.Field;
import furrow.engine.io.typed.TableChunks;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.kernel.Columns;
import furrow.engine.kernel.LazyColumn;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One column of a set of files: the files' own columns end to end, in the type that holds the values of all. */
final class Strand {
    private final String name;
    private final List<Column> parts = new ArrayList<>();
    private long rows;

    Strand(String name) {
        this.name = name;
    }

    /** Adds a column whose first row is this one of the whole. The rows since the last are missing. */
    void add(long row, Column part) {
        fillTo(row);
        parts.add(part);
        rows += part.rows();
    }

    void fillTo(long row) {
        if (row > rows) {
            parts.add(ConstantColumn.missing(DataType.LOGICAL).repeated(row - rows));
            rows = row;
        }
    }

    /** The type, unless only the values can tell it, as when one file has numbers and another text. */
    @Nullable
    DataType evidentType() {
        DataType first = parts.getFirst().type();
        if (parts.stream().allMatch(part -> part.type().equals(first))) {
            return first.isText() ? united() : first;
        }
        List<Column> valued = parts.stream().filter(part -> !isEmpty(part)).toList();
        DataType type = valued.stream().map(Column::type).reduce(Field::wider).orElseGet(this::declaredType);
        return valued.stream().allMatch(part -> fits(part, type)) ? type : null;
    }

    /** A view of the parts in their {@link #evidentType}. It reads none of them. */
    Column view(DataType type, Shelf shelf) {
        List<Column> cast = new ArrayList<>(parts.size());
        for (Column part : parts) {
            if (part.rows() > 0) {
                cast.add(
                        part.type().equals(type) || !isEmpty(part)
                                ? ExactCast.of(part, type)
                                : ConstantColumn.missing(type).repeated(part.rows()));
            }
        }
        if (cast.size() <= 1) {
            return cast.isEmpty() ? ConstantColumn.missing(type).repeated(0) : cast.getFirst();
        }
        return type.isText() && cast.stream().allMatch(ConstantColumn.class::isInstance)
                ? labels(cast, shelf)
                : LazyColumn.stack(name, type, cast, shelf);
    }

    /** Reads all values, and settles their type as an import does. Nothing of the copy stays on disk. */
    Column copy(boolean asText, Importer importer, Problems problems, Job job) throws IOException {
        try (Stage stage = new Stage(job, rows, importer.sizes().dictionaryBytes())) {
            TypedImport typed = new TypedImport(job, stage, ImportOptions.DETECT, _ -> {});
            List<Field> field = List.of(typed.fields().add(name, asText || isNested() ? united() : null));
            TableChunks chunks = new TableChunks();
            parts.forEach(part -> chunks.add(new Table(List.of(name), List.of(part)), field));
            Staged staged = typed.read(chunks, Map.of(), problems);
            Column values = importer.cache()
                    .putUnnamed(staged.names(), staged.columns(), job)
                    .column(0);
            return !asText && isEmpty(values)
                    ? ConstantColumn.missing(declaredType()).repeated(rows)
                    : values;
        }
    }

    private boolean isNested() {
        return parts.stream().anyMatch(part -> part.type().shape() != null);
    }

    /** Text, with the shapes of all parts. */
    private DataType united() {
        return parts.stream()
                .filter(part -> part.type().isText() || !isEmpty(part))
                .map(Column::type)
                .reduce(Field::wider)
                .filter(DataType::isText)
                .orElse(DataType.TEXT);
    }

    /** Texts that are the same throughout each file get one dictionary, so that grouping by them is quick. */
    private Column labels(List<Column> constants, Shelf shelf) {
        List<@Nullable String> texts = new ArrayList<>();
        constants.forEach(part -> texts.add(ValueText.of(part, 0, 1, ZoneOffset.UTC)[0]));
        Column coded = ArrayColumn.ofTexts(texts);
        List<Column> codes = new ArrayList<>();
        for (Column part : constants) {
            int at = codes.size();
            codes.add(new ConstantColumn(
                    DataType.INTEGER, Columns.get(coded, at), texts.get(at) == null, null, part.rows()));
        }
        return new RelabelledColumn(
                LazyColumn.stack(name, DataType.INTEGER, codes, shelf), DataType.TEXT, coded.pool(), 0);
    }

    /** A column without any value has the first type that a file declares. */
    private DataType declaredType() {
        return parts.stream()
                .map(Column::type)
                .filter(type -> !type.equals(DataType.LOGICAL))
                .findFirst()
                .orElse(DataType.LOGICAL);
    }

    private static boolean isEmpty(Column part) {
        Bounds bounds = part.rows() == 0 ? Bounds.NONE : part.bounds();
        return bounds != null && bounds.isEmpty();
    }

    private static boolean fits(Column part, DataType type) {
        if (part.type().equals(type)) {
            return true;
        }
        Bounds bounds = part.bounds();
        // A decimal between two that are doubles need not be one.
        if (bounds == null || type.isText() || (part.type().isDecimal() && type.isDouble())) {
            return false;
        }
        return ExactCast.holds(part.type(), type, bounds.min(), bounds.max());
    }
}
