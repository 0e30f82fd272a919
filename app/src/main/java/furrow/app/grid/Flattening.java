package furrow.app.grid;

import furrow.engine.column.DataType;
import furrow.engine.column.Shape;
import java.util.Optional;
import java.util.stream.Stream;

/** What the button in its header does with a nested column. */
public enum Flattening {
    EXPAND("{ }", "expand"),
    UNNEST("[ ]", "unnest");

    /** The character cells that its button takes. */
    static final int WIDTH = 9;

    private final String sign;
    private final String verb;

    Flattening(String sign, String verb) {
        this.sign = sign;
        this.verb = verb;
    }

    /** Empty for a column that has neither lists nor fields. */
    public static Optional<Flattening> of(DataType type) {
        return Stream.of(UNNEST, EXPAND).filter(way -> way.suits(type)).findFirst();
    }

    public boolean suits(DataType type) {
        Shape shape = Shape.of(type);
        return this == EXPAND ? shape.hasFields() : shape.items() != null;
    }

    /** The id of the action that does it. */
    public String action() {
        return "nested." + verb;
    }

    /** What its button says, in place of the type. */
    String label() {
        return sign + " " + verb;
    }
}
