package furrow.engine.io.xlsx;

import furrow.engine.column.DataType.Kind;
import furrow.engine.column.ValueText;
import java.time.Duration;
import java.time.LocalTime;

/**
 * A cell that has a value.
 *
 * @param line counted from 1
 * @param column counted from 0
 * @param value as {@link furrow.engine.io.typed.JavaValues} takes it
 */
record Cell(int line, int column, Object value) {
    boolean isText() {
        return value instanceof String;
    }

    /** The value as a column's name, or as a message quotes it. */
    String text() {
        return switch (value) {
            case Double number -> ValueText.of(number);
            case Boolean flag -> flag ? "TRUE" : "FALSE";
            default -> value.toString();
        };
    }

    Kind kind() {
        return switch (value) {
            case String _ -> Kind.TEXT;
            case Boolean _ -> Kind.LOGICAL;
            case Number _ -> Kind.DOUBLE;
            case Duration _ -> Kind.DURATION;
            case LocalTime _ -> Kind.TIME;
            default -> Kind.CLOCK;
        };
    }
}
