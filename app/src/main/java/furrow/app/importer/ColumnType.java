package furrow.app.importer;

import java.util.List;

/** What a column can be asked to be, with its name in {@code colClasses}. */
public enum ColumnType {
    DETECT("Detect", ""),
    TEXT("Text", "character"),
    INTEGER("Integer", "integer"),
    DOUBLE("Double", "numeric"),
    LOGICAL("Logical", "logical"),
    DATE("Date", "Date"),
    TIME("Time", "ITime"),
    TIMESTAMP("Timestamp", "POSIXct"),
    EPOCH_SECONDS("Epoch seconds", "epoch.s"),
    EPOCH_MILLISECONDS("Epoch milliseconds", "epoch.ms"),
    EPOCH_MICROSECONDS("Epoch microseconds", "epoch.us"),
    EPOCH_NANOSECONDS("Epoch nanoseconds", "epoch.ns");

    /** The timestamps that are written as counts since 1970, each in a thousandth of the unit before it. */
    public static final List<ColumnType> EPOCHS =
            List.of(EPOCH_SECONDS, EPOCH_MILLISECONDS, EPOCH_MICROSECONDS, EPOCH_NANOSECONDS);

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
