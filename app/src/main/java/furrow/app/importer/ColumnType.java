package furrow.app.importer;

/** What a column can be asked to be, with its name in {@code colClasses}. */
enum ColumnType {
    DETECT("Detect", ""),
    TEXT("Text", "character"),
    INTEGER("Integer", "integer"),
    DOUBLE("Double", "numeric"),
    LOGICAL("Logical", "logical"),
    DATE("Date", "Date"),
    TIME("Time", "ITime"),
    TIMESTAMP("Timestamp", "POSIXct");

    final String label;
    final String className;

    ColumnType(String label, String className) {
        this.label = label;
        this.className = className;
    }
}
