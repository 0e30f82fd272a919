package furrow.app.importer;

/** What a column can be asked to be, with its name in {@code colClasses}. */
public enum ColumnType {
    DETECT("Detect", ""),
    TEXT("Text", "character"),
    INTEGER("Integer", "integer"),
    DOUBLE("Double", "numeric"),
    LOGICAL("Logical", "logical"),
    DATE("Date", "Date"),
    TIME("Time", "ITime"),
    TIMESTAMP("Timestamp", "POSIXct");

    private final String label;
    public final String className;

    ColumnType(String label, String className) {
        this.label = label;
        this.className = className;
    }

    @Override
    public String toString() {
        return label;
    }
}
