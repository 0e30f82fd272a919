package furrow.app.importer;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The formats, as far as they differ in the settings that they take. */
enum Family {
    DELIMITED,
    WORKBOOK,
    JSON,
    /** Parquet and Arrow. */
    COLUMNAR,
    SAVED;

    /** By what an import has reported. */
    static Family of(Map<String, String> found) {
        return switch (found.getOrDefault("format", "")) {
            case "" -> DELIMITED;
            case "Excel workbook" -> WORKBOOK;
            case "JSON", "JSON Lines" -> JSON;
            case "Furrow table" -> SAVED;
            default -> COLUMNAR;
        };
    }

    /** For a file that has not been read. */
    static Family ofName(String file) {
        String extension = file.replaceFirst("(?i)\\.(gz|zst|bz2|xz|lz4)$", "").replaceFirst("(?s).*\\.", "");
        return switch (extension.toLowerCase(Locale.ROOT)) {
            case "xlsx", "xlsm" -> WORKBOOK;
            case "json", "jsonl", "ndjson" -> JSON;
            case "parquet", "pq", "arrow", "arrows", "feather" -> COLUMNAR;
            case "ftab" -> SAVED;
            default -> DELIMITED;
        };
    }

    boolean isText() {
        return this == DELIMITED || this == JSON;
    }

    boolean takes(Setting setting) {
        return switch (setting) {
            case SOURCE_COLUMN -> true;
            case SHEET -> this == WORKBOOK;
            case RECORDS, ORIENT -> this == JSON;
            case HEADER, SKIP, DECIMAL_MARK, DATE_ORDER, SYMBOLS, ASIDE -> this == WORKBOOK || this == DELIMITED;
            default -> this == DELIMITED;
        };
    }

    List<ColumnType> types() {
        return switch (this) {
            case DELIMITED -> List.of(ColumnType.values());
            case SAVED -> List.of();
            default ->
                Stream.concat(Stream.of(ColumnType.DETECT, ColumnType.TEXT), ColumnType.EPOCHS.stream())
                        .toList();
        };
    }
}
