package furrow.engine.value;

import furrow.engine.column.DataType;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Doubles that are computed the quick way, and again in a slower one only if a total of the first was not finite. */
final class Rescue implements Expression {
    final Vector watched;
    final Expression quick;
    final Supplier<Expression> careful;

    @Nullable
    Expression result;

    Rescue(Vector watched, Expression quick, Supplier<Expression> careful) {
        this.watched = watched;
        this.quick = quick;
        this.careful = careful;
    }

    @Override
    public DataType type() {
        return DataType.DOUBLE;
    }
}
