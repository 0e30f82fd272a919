package furrow.engine.summary;

import static java.lang.Double.doubleToRawLongBits;

import com.dynatrace.hash4j.distinctcount.HyperLogLog;
import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import furrow.engine.column.Batch;
import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.kernel.IsMissing;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Estimates how many different present values a column has, from every row, in a few kilobytes. */
final class DistinctEstimate {
    /** For a standard error of 0.4%. */
    private static final int PRECISION = 16;

    private static final Hasher64 HASHER = Hashing.komihash5_0();

    private DistinctEstimate() {}

    static long of(Job job, Column column) {
        try (Job.Step step = job.step("estimate distinct values")) {
            Map<Batch, HyperLogLog> sketchOfWorker = new ConcurrentHashMap<>();
            Morsels.scan(
                    job,
                    column,
                    (_, batch) -> add(
                            batch,
                            column.type(),
                            sketchOfWorker.computeIfAbsent(batch, _ -> HyperLogLog.create(PRECISION))));
            HyperLogLog all = HyperLogLog.create(PRECISION);
            sketchOfWorker.values().forEach(all::add);
            long estimate = Math.round(all.getDistinctCountEstimate());
            step.rows(column.rows(), estimate);
            return estimate;
        }
    }

    private static void add(Batch batch, DataType type, HyperLogLog sketch) {
        TextBuffer texts = type.isText() ? batch.texts() : null;
        boolean doubles = type.isDouble();
        if (doubles) {
            IsMissing.markNaN(batch.values, batch);
        }
        for (int i = 0; i < batch.size; i++) {
            if (!batch.isMissing(i)) {
                sketch.add(
                        texts != null
                                ? HASHER.hashBytesToLong(texts.bytes(), texts.start(i), texts.length(i))
                                : HASHER.hashLongToLong(
                                        doubles ? doubleToRawLongBits(batch.doubleAt(i) + 0.0) : batch.values[i]));
            }
        }
    }
}
