package furrow.engine.io.typed;

import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.column.Pieces;
import furrow.engine.task.Job;

/** A column that is known to have no value, and so is logical. */
public record EmptyPieces(long allRows) implements Pieces {
    @Override
    public int count() {
        return 1;
    }

    @Override
    public long rows(int piece) {
        return allRows;
    }

    @Override
    public long bytes(int piece) {
        return 0;
    }

    @Override
    public Claim claim(int piece) {
        return Claim.NONE;
    }

    @Override
    public Column load(int piece, Job job) {
        return ConstantColumn.missing(DataType.LOGICAL).repeated(allRows);
    }
}
