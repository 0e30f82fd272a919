package furrow.engine.io.csv;

import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.kernel.DerivedColumn;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cells written as {@code ="00123"}, so that a spreadsheet keeps their text as it is. */
public final class Guards {
    /** Nothing else would tell a script that cuts the guards off by position that it now cuts into the text. */
    public static final String REMOVED = "cells such as =\"007\" were read as 007, so there is nothing left to cut off;"
            + " strip.symbols = FALSE keeps them whole";

    private static final int OPENING = '"' << 8 | '=';

    private Guards() {}

    public static boolean areIn(Batch batch) {
        TextBuffer texts = batch.texts();
        return IntStream.range(0, batch.size).anyMatch(i -> !batch.isMissing(i) && textOf(texts, i) != null);
    }

    /** The texts without their guards. */
    public static Column removed(Column column) {
        return DerivedColumn.of(
                DataType.TEXT,
                (in, out) -> {
                    TextBuffer cells = in[0].texts();
                    TextBuffer texts = out.newTexts();
                    for (int i = 0; i < out.size; i++) {
                        String text = out.isMissing(i) ? "" : textOf(cells, i);
                        if (text == null) {
                            texts.add(cells.bytes(), cells.start(i), cells.end(i));
                        } else {
                            texts.add(text);
                        }
                    }
                },
                column);
    }

    static String around(String text) {
        return "=\"" + text.replace("\"", "\"\"") + '"';
    }

    /** Null for any other cell, such as the formula {@code ="a"&"b"}. */
    static @Nullable String textOf(String cell) {
        String text =
                cell.length() < 3 ? "" : cell.substring(2, cell.length() - 1).replace("\"\"", "\"");
        return around(text).equals(cell) ? text : null;
    }

    private static @Nullable String textOf(TextBuffer cells, int i) {
        return cells.length(i) > 2 && (char) cells.firstBytes(i) == OPENING ? textOf(cells.string(i)) : null;
    }
}
