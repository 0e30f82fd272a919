package furrow.app.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import furrow.engine.io.AtomicFile;
import furrow.engine.profile.Span;
import furrow.engine.profile.Timeline;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes a profile in the Trace Event format, which Perfetto and Chrome's tracing page open. */
public final class ChromeTrace {
    private static final String START = "{\"traceEvents\"";

    private ChromeTrace() {}

    /** Whether there is nothing at a path that a trace would destroy. */
    public static boolean mayReplace(Path file) {
        if (!Files.isRegularFile(file)) {
            return true;
        }
        try (InputStream in = Files.newInputStream(file)) {
            String start = new String(in.readNBytes(START.length()), ISO_8859_1);
            return start.isEmpty() || start.equals(START);
        } catch (IOException _) {
            return false;
        }
    }

    public static void write(Monitor monitor, Path file) {
        List<Timeline.Slice> slices = monitor.timeline().slices();
        AtomicFile.write(file, out -> {
            JsonGenerator json = new JsonFactory().createGenerator(out);
            json.writeStartObject();
            json.writeArrayFieldStart("traceEvents");
            for (int lane : slices.stream()
                    .mapToInt(Timeline.Slice::lane)
                    .distinct()
                    .sorted()
                    .toArray()) {
                startEvent(json, "thread_name", "M", lane);
                json.writeObjectFieldStart("args");
                json.writeStringField("name", Timeline.laneName(lane));
                json.writeEndObject();
                json.writeEndObject();
            }
            for (Timeline.Slice slice : slices) {
                startEvent(json, slice.span().name(), "X", slice.lane());
                json.writeNumberField("ts", micros(slice.start()));
                json.writeNumberField("dur", micros(slice.nanos()));
                json.writeObjectFieldStart("args");
                json.writeStringField("note", slice.span().note());
                json.writeEndObject();
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeNumberField("droppedSlices", monitor.timeline().dropped());
            json.writeFieldName("calls");
            writeCall(json, monitor.profile());
            json.writeEndObject();
            json.flush();
        });
    }

    private static void startEvent(JsonGenerator json, String name, String phase, int lane) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", name);
        json.writeStringField("ph", phase);
        json.writeNumberField("pid", 1);
        json.writeNumberField("tid", lane);
    }

    private static void writeCall(JsonGenerator json, Span span) throws IOException {
        json.writeStartObject();
        json.writeStringField("name", span.name());
        json.writeNumberField("totalMicros", micros(span.nanos()));
        json.writeNumberField("selfMicros", micros(span.selfNanos()));
        json.writeNumberField("cpuMicros", micros(span.cpuNanos()));
        json.writeNumberField("rowsIn", span.rowsIn());
        json.writeNumberField("rowsOut", span.rowsOut());
        json.writeNumberField("bytes", span.bytes());
        json.writeNumberField("count", span.calls());
        json.writeStringField("note", span.note());
        json.writeArrayFieldStart("calls");
        for (Span child : span.children()) {
            writeCall(json, child);
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static BigDecimal micros(long nanos) {
        return BigDecimal.valueOf(nanos, 3);
    }
}
