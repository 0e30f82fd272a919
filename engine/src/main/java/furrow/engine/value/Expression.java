package furrow.engine.value;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;

/** An expression whose names are resolved and whose type is known. Equal sub-expressions are one object. */
public sealed interface Expression permits Expression.Data, Constant, Call, PendingAggregate, Rescue {
    DataType type();

    /** Values that exist already. */
    record Data(Column column) implements Expression {
        @Override
        public DataType type() {
            return column.type();
        }
    }
}
