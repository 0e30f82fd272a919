package furrow.engine.io.parquet;

import furrow.engine.column.Column;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What pyarrow and Polars need of a column that they read as codes into a list of texts.
 *
 * @param codeBits how many bits a code has, apart from a sign
 * @param allowed the only texts that it may have, or null
 * @param needsDictionary whether its pages must be codes too
 */
public record Categories(int codeBits, @Nullable Set<String> allowed, boolean needsDictionary) {
    /** Wider codes are enough for any row group. */
    private static final int MOST_CHECKED_BITS = 16;

    boolean allows(String text) {
        return allowed == null || allowed.contains(text);
    }

    /** Refuses more different texts than there are codes, since the file could then not be read. */
    void requireCodesFor(String name, Column column, Job job) {
        if (codeBits > MOST_CHECKED_BITS || !column.type().isText()) {
            return;
        }
        Set<String> seen = new HashSet<>();
        Morsels.scanInOrder(job, column, (_, batch) -> {
            TextBuffer texts = batch.texts();
            for (int i = 0; i < batch.size; i++) {
                if (!batch.isMissing(i) && seen.add(texts.string(i)) && seen.size() > 1 << codeBits) {
                    throw FurrowException.value(String.format(
                            Locale.ROOT,
                            "`%s` is declared as a categorical column of at most %,d different texts, and has more."
                                    + " Write the files with wider codes, or with plain text.",
                            name,
                            1 << codeBits));
                }
            }
        });
    }
}
