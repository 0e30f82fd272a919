package furrow.engine.profile;

import furrow.engine.api.Api;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * One node of the call tree. Repeated calls of one name under one parent add up in one span, so a long loop costs
 * no memory. Any thread may add to a span or read it while it runs.
 */
@Api
public final class Span {
    private static final int MOST_EXCERPTS = 16;

    private final String name;
    private final Map<String, Span> children = new LinkedHashMap<>();
    private final LongAdder nanos = new LongAdder();
    private final LongAdder calls = new LongAdder();
    private final LongAdder rowsIn = new LongAdder();
    private final LongAdder rowsOut = new LongAdder();
    private final LongAdder cpuNanos = new LongAdder();
    private final LongAdder bytes = new LongAdder();
    private final LongAdder bytesRead = new LongAdder();
    private final List<Excerpt> excerpts = new ArrayList<>();
    private volatile Supplier<String> note = () -> "";

    public Span(String name) {
        this.name = name;
    }

    /** The child of this name, made if there is none. */
    public synchronized Span child(String childName) {
        return children.computeIfAbsent(childName, Span::new);
    }

    public void addCalls(long count, long elapsedNanos) {
        calls.add(count);
        if (elapsedNanos != 0) {
            nanos.add(elapsedNanos);
        }
    }

    public void addCosts(long processorNanos, long allocatedBytes) {
        cpuNanos.add(processorNanos);
        bytes.add(allocatedBytes);
    }

    /** Adds a place where the script makes this call. */
    public synchronized void locate(Excerpt excerpt) {
        if (excerpts.size() < MOST_EXCERPTS && !excerpts.contains(excerpt)) {
            excerpts.add(excerpt);
        }
    }

    public synchronized List<Excerpt> excerpts() {
        return List.copyOf(excerpts);
    }

    /** All threads' processor time, with children. Only the steps of a traced job have it. */
    public long cpuNanos() {
        return cpuNanos.sum();
    }

    /** The memory allocated, with children. */
    public long bytes() {
        return bytes.sum();
    }

    public void addBytesRead(long count) {
        bytesRead.add(count);
    }

    /** What a lazy column read from its files, without children. */
    public long bytesRead() {
        return bytesRead.sum();
    }

    /** Elapsed time without children. */
    public long selfNanos() {
        return Math.max(0, nanos() - children().stream().mapToLong(Span::nanos).sum());
    }

    public void addRows(long in, long out) {
        rowsIn.add(in);
        rowsOut.add(out);
    }

    public void note(String text) {
        note = () -> text;
    }

    /** A note that changes too often to be worded each time. */
    public void note(Supplier<String> text) {
        note = text;
    }

    /** The strategy chosen, or the work that was skipped; may be empty. */
    public String note() {
        return note.get();
    }

    public String name() {
        return name;
    }

    public synchronized List<Span> children() {
        return List.copyOf(children.values());
    }

    /** Elapsed time with children. For a function applied to rows, the workers' time divided by their number. */
    public long nanos() {
        return nanos.sum();
    }

    /** How often the step ran. For a function applied to rows, how many values it computed. */
    public long calls() {
        return calls.sum();
    }

    public long rowsIn() {
        return rowsIn.sum();
    }

    public long rowsOut() {
        return rowsOut.sum();
    }

    /** This span and all below it, parents first. */
    public Stream<Span> descendants() {
        return Stream.concat(Stream.of(this), children().stream().flatMap(Span::descendants));
    }
}
