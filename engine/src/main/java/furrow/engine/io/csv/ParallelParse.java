package furrow.engine.io.csv;

import furrow.engine.cache.Stage;
import furrow.engine.cache.StagedColumn;
import furrow.engine.io.Evidence;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.ImportSizes;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Parses the rows of a source on all workers. Each chunk is read as well as its own cells and those before it allow.
 * When the whole file has settled the types, the chunks that were read otherwise are parsed again.
 */
final class ParallelParse {
    private static final int FIRST_CHUNK_BYTES = 1 << 14;
    private static final int FIRST_CHUNK_ROWS = 8;
    private static final int LARGEST_CHUNK_BYTES = 1 << 23;

    /** Blocks much shorter than this cost more to keep track of than to parse. */
    private static final int WANTED_ROWS = 256;

    /** At worst a chunk's marks, rows and blocks take about this many times its size. */
    private static final int HEAP_A_BYTE = 10;

    /** Until the loops are compiled, more workers only slow the compiler and contend for its counters. */
    private static final int MOST_CHUNKS_ALONE = 24;

    private static final int REPAIRS_A_PREVIEW = 32;

    private final ImportRequest request;
    private final Job job;
    private final Source source;
    private final Layout layout;
    private final Ending ending;
    private final Stage stage;
    private final Problems problems;
    private final Consumer<Table> preview;
    private final Columns columns;
    private final Assembly assembly;
    private final Relay relay;
    private final int firstChunkBytes;
    private final int chunkBytes;
    private final int chunks;
    private final AtomicInteger parsedAgain = new AtomicInteger();
    private @Nullable Settlement previewed;
    private int previewedChunks;
    private long nextPreview;

    ParallelParse(
            ImportRequest request,
            Source source,
            Layout layout,
            Ending ending,
            Stage stage,
            Problems problems,
            Consumer<Table> preview) {
        this.request = request;
        this.job = request.job();
        this.source = source;
        this.layout = layout;
        this.ending = ending;
        this.stage = stage;
        this.problems = problems;
        this.preview = preview;
        long bytes = ending.start() - layout.start();
        long expectedRows = Math.min(request.options().mostRows(), bytes / layout.rowBytes());
        columns = new Columns(layout, request.options(), stage, expectedRows);
        assembly = new Assembly(columns, layout.width(), problems);
        relay = new Relay(new Relay.Baton(layout.start(), layout.startLine(), 0));
        int usual = request.sizes().chunkBytes();
        chunkBytes = usual < ImportSizes.DEFAULT.chunkBytes()
                ? usual
                : Math.clamp((long) WANTED_ROWS * layout.rowBytes(), usual, Math.max(usual, LARGEST_CHUNK_BYTES));
        firstChunkBytes =
                (int) Math.min(chunkBytes, Math.max(FIRST_CHUNK_BYTES, (long) FIRST_CHUNK_ROWS * layout.rowBytes()));
        chunks = 1 + Math.toIntExact(Math.ceilDiv(Math.max(0, bytes - firstChunkBytes), chunkBytes));
    }

    /** Parses and previews the first chunk alone, which makes the first rows quick whatever the size of the file. */
    boolean parseFirstRows() {
        ChunkParser parser = newParser();
        boolean more = parse(parser, 0);
        preview(parser);
        return more;
    }

    Staged parseAll(Map<String, String> settings) {
        if (parseFirstRows()) {
            parseRest();
        }
        parseEnding(relay.last());
        List<Assembly.Turning> turnings = assembly.turnings();
        forEach(turnings.size(), (parser, i) -> reportSpoilers(parser, turnings.get(i)));
        int width = assembly.readings().length;
        for (int column = 0; column < width; column++) {
            columns.coder(column).reconsider();
        }
        Settlement settlement = repairAll();
        List<StagedColumn> staged = settlement.columns(assembly.state().chunks());
        columns.reportRenamed(layout.headerLine(), problems);
        settlement.report(staged, layout.headerLine(), problems);
        settlement.describe(settings);
        columns.describe(width, settings);
        job.span()
                .note(Math.ceilDiv(source.end(), 1 << 20) + " MB in " + chunks + (chunks == 1 ? " chunk" : " chunks")
                        + (parsedAgain.get() == 0 ? "" : ", " + parsedAgain + " parsed again"));
        return new Staged(
                columns.names(width),
                staged,
                settings,
                problems,
                new Evidence(
                        layout.dialect().cutter() == null ? layout.dialect().separator() : Evidence.LINES,
                        layout.header(),
                        layout.firstRow(),
                        settlement.readings()));
    }

    /** Lists the lines below the table, and adds a total that turns out to be a row. */
    private void parseEnding(Relay.Baton reached) {
        long wanted = request.options().mostRows() - reached.rows();
        if (ending.lines() == 0 || wanted == 0) {
            return;
        }
        if (reached.position() != ending.start()) {
            // A quoted cell ran on into those lines, so they were misjudged.
            parseLast(reached.position(), source.end(), reached.line(), wanted);
            return;
        }
        for (Ending.Line footer : ending.footers()) {
            Aside.FOOTER.report(reached.line() + footer.number(), footer.text(), problems);
        }
        Ending.Held held = ending.total();
        if (held != null) {
            long line = reached.line() + held.line().number();
            Aside kind = held.total().judge(repairAll().columns(assembly.state().chunks()), job.monitor());
            if (kind != null) {
                kind.report(line, held.line().text(), problems);
            } else {
                held.total().reportKept(line, problems);
                parseLast(held.start(), held.end(), line, wanted);
            }
        }
    }

    private void parseLast(long from, long until, long line, long wanted) {
        ChunkParser parser = newParser();
        assembly.add(chunks, parser.parse(parser.split(from, until, line, wanted), assembly.readings()));
    }

    private void parseRest() {
        Thread driver = Thread.currentThread();
        int first = Math.clamp(chunks / 16, 1, MOST_CHUNKS_ALONE);
        if (first > 1 && !parseUpTo(new AtomicInteger(1), first, driver)) {
            return;
        }
        AtomicInteger next = new AtomicInteger(first);
        job.forEach(Math.min(workers(), chunks - first), _ -> {
            boolean ended = false;
            try {
                parseUpTo(next, chunks, driver);
                ended = true;
            } finally {
                if (!ended) {
                    relay.stop();
                }
            }
        });
    }

    /** Takes chunks until none is left before the end, and returns whether more rows are wanted. */
    private boolean parseUpTo(AtomicInteger next, int end, Thread driver) {
        ChunkParser parser = newParser();
        for (int index; (index = next.getAndIncrement()) < end; ) {
            if (!parse(parser, index)) {
                return false;
            }
            if (Thread.currentThread().equals(driver)) {
                job.monitor().progress(ImportRequest.READING_SHARE * index / chunks);
                if (System.nanoTime() - nextPreview >= 0) {
                    preview(parser);
                }
            }
        }
        return true;
    }

    /** Returns whether more rows are wanted. */
    private boolean parse(ChunkParser parser, int index) {
        job.monitor().checkCancelled();
        long until = Math.min(ending.start(), layout.start() + firstChunkBytes + (long) index * chunkBytes);
        if (index > 0) {
            parser.splitAhead(layout.start() + firstChunkBytes + (index - 1L) * chunkBytes, until);
        }
        Relay.Baton baton = relay.await(index);
        if (baton == null) {
            return false;
        }
        long wanted = request.options().mostRows() - baton.rows();
        Chunk chunk = parser.split(baton.position(), until, baton.line(), wanted);
        int lines = chunk.start() == chunk.end() ? 0 : parser.lines();
        relay.pass(new Relay.Baton(chunk.end(), baton.line() + lines, baton.rows() + chunk.rows()));
        assembly.add(index, parser.parse(chunk, assembly.readings()));
        return chunk.rows() < wanted;
    }

    /** A worker knew only some of the rows before its chunk, so it cannot tell which value was the first to differ. */
    private void reportSpoilers(ChunkParser parser, Assembly.Turning turning) {
        Problems spoilers = parser.parseAgain(turning.chunk(), turning.before()).spoilers();
        synchronized (problems) {
            problems.addAll(spoilers, turning.chunk().line());
        }
    }

    /** A dictionary can overflow while chunks are repaired, and the chunks that use it then need another round. */
    private Settlement repairAll() {
        Settlement repaired = null;
        while (true) {
            Assembly.State state = assembly.state();
            Settlement settlement = settle(state);
            if (settlement.agreesWith(repaired)) {
                return settlement;
            }
            forEach(state.chunks().size(), (parser, index) -> {
                if (!settlement.isCurrent(state.chunks().get(index))) {
                    repair(parser, index, state.chunks().get(index), settlement);
                }
            });
            repaired = settlement;
        }
    }

    private Chunk repair(ChunkParser parser, int index, Chunk stale, Settlement settlement) {
        Chunk chunk = parser.parseAgain(stale, settlement.settled).chunk();
        assembly.replace(index, chunk);
        parsedAgain.incrementAndGet();
        return chunk;
    }

    /** Shows as many of the first chunks as are right under the types so far, and never a value read otherwise. */
    private void preview(ChunkParser parser) {
        Assembly.State state = assembly.state();
        Settlement settlement = settle(state);
        List<Chunk> ready = state.chunks();
        int count = settlement.agreesWith(previewed) ? previewedChunks : 0;
        for (int repairs = 0; count < ready.size(); count++) {
            if (!settlement.isCurrent(ready.get(count))) {
                if (++repairs > REPAIRS_A_PREVIEW) {
                    break;
                }
                ready.set(count, repair(parser, count, ready.get(count), settlement));
                if (!settlement.isCurrent(ready.get(count))) {
                    break;
                }
            }
        }
        previewed = settlement;
        previewedChunks = count;
        List<StagedColumn> staged = settlement.columns(ready.subList(0, count));
        preview.accept(new Table(columns.names(staged.size()), List.copyOf(staged)));
        nextPreview = System.nanoTime() + request.sizes().previewMillis() * 1_000_000;
    }

    private Settlement settle(Assembly.State state) {
        return new Settlement(columns, layout.dialect().separator(), state.readings());
    }

    private void forEach(int count, ObjIntConsumer<ChunkParser> task) {
        AtomicInteger next = new AtomicInteger();
        job.forEach(Math.min(workers(), count), _ -> {
            ChunkParser parser = newParser();
            for (int index; (index = next.getAndIncrement()) < count; ) {
                job.monitor().checkCancelled();
                task.accept(parser, index);
            }
        });
    }

    private int workers() {
        return Math.clamp(Runtime.getRuntime().maxMemory() / 3 / HEAP_A_BYTE / chunkBytes, 1, job.threads());
    }

    private ChunkParser newParser() {
        return new ChunkParser(request, source, layout, columns, stage);
    }
}
