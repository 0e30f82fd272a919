package furrow.engine.kernel;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.column.ValueText;
import java.time.ZoneId;

/** Spells a batch of values as their {@link ValueText}, in which values of any two types can be compared. */
public record ExactTexts(DataType type, ZoneId zone) implements Kernel {
    public static Column of(Column column, ZoneId zone) {
        return column.type().isText()
                ? column
                : DerivedColumn.of(DataType.TEXT, new ExactTexts(column.type(), zone), column);
    }

    @Override
    public void apply(Batch[] in, Batch out) {
        TextBuffer texts = out.newTexts();
        for (int i = 0; i < out.size; i++) {
            texts.add(out.isMissing(i) ? "" : ValueText.of(type, in[0].values[i], zone));
        }
    }
}
