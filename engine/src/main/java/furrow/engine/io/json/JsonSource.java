package furrow.engine.io.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import furrow.engine.cache.Stage;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ChannelView;
import furrow.engine.io.ColumnNames;
import furrow.engine.io.ColumnSelection;
import furrow.engine.io.EmptyFile;
import furrow.engine.io.ImportOptions;
import furrow.engine.io.ImportRequest;
import furrow.engine.io.Malformed;
import furrow.engine.io.Problems;
import furrow.engine.io.Staged;
import furrow.engine.io.typed.Fields;
import furrow.engine.io.typed.TypedImport;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON as a table: it settles where the rows are and how they are laid out, and hands them to their reader. */
public final class JsonSource implements JsonRows.Columns {
    /** The arguments of {@code fread} that are for JSON. */
    public static final List<String> OPTIONS = List.of(ImportOptions.RECORDS, ImportOptions.ORIENT, "header");

    /** The setting that lists the paths at which a document could have its rows, one a line. */
    public static final String PATHS = "paths";

    private static final int MOST_LISTED = 20;

    private final ImportRequest request;
    private final ImportOptions options;
    private final FileChannel file;
    private final Stage stage;
    private final Problems problems;
    private final Map<String, String> settings = new LinkedHashMap<>(Map.of("format", "JSON"));
    private @Nullable ColumnSelection converted;
    private boolean counted;
    private boolean headed;

    private JsonSource(ImportRequest request, FileChannel file, Stage stage) {
        this.request = request;
        this.file = file;
        this.stage = stage;
        options = request.options();
        problems = request.newProblems();
    }

    /** A file that is {@code lined} by its name has a row on each line, even if there is only one. */
    public static Staged read(ImportRequest request, Stage stage, String head, boolean lined) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(new ChannelView(request.channel()).stream())) {
            if (!(parser.getInputSource() instanceof Reader decoded)) {
                return new JsonSource(request, request.channel(), stage).read(head, lined);
            }
            // The library has found UTF-16 or UTF-32, and nested values are cut from UTF-8.
            try (FileChannel copy = request.cache().scratch()) {
                Writer out = Channels.newWriter(copy, UTF_8);
                decoded.transferTo(out);
                out.flush();
                return new JsonSource(request, copy, stage).read("", lined);
            }
        } catch (JsonProcessingException e) {
            throw Json.refusal(e);
        }
    }

    private Staged read(String head, boolean lined) throws IOException {
        String given = options.records();
        String path = given == null || given.equals(ImportOptions.WHOLE_DOCUMENT) ? "" : given;
        Orient asked = options.orient() == null
                ? null
                : Orient.valueOf(options.orient().toUpperCase(Locale.ROOT));
        boolean plain =
                asked == null ? path.isEmpty() && (given != null || lined) : asked == Orient.RECORDS && given != null;
        Outline document = plain ? null : onlyDocument(path);
        Records records = document == null ? null : choose(document, given == null ? null : path, asked);
        if (records != null && (records.orient() != Orient.RECORDS || records.names() != null)) {
            return laidOut(records);
        }
        if (records == null && asked != null && asked != Orient.RECORDS) {
            throw new Malformed("it has no table that is laid out as orient = \"" + asked.label() + "\" says");
        }
        if (options.header() != null) {
            throw FurrowException.value("`header` is for rows that are lists, but the rows of this JSON are objects");
        }
        if (document == null && given == null && ObjectRows.isHeaded(file)) {
            headed = true;
            problems.add(0, "", "", "the object at the start was left out, since the rows are in the list after it");
        }
        return objects(records == null ? path : records.path(), headed ? "" : head);
    }

    /** Null if the file has several, or starts as a list of objects, which need not be gone through to be understood. */
    private @Nullable Outline onlyDocument(String path) throws IOException {
        try (JsonParser parser = Json.FACTORY.createParser(new ChannelView(file).stream())) {
            JsonToken first = parser.nextToken();
            if (first != JsonToken.START_OBJECT
                    && (first != JsonToken.START_ARRAY || parser.nextToken() != JsonToken.START_ARRAY)) {
                return null;
            }
        }
        try (JsonParser parser = Json.FACTORY.createParser(new Tape(file, 0, file.size(), 1 << 17))) {
            parser.nextToken();
            Outline document = Outline.of(parser, path, request.job().monitor());
            return parser.nextToken() == null ? document : null;
        }
    }

    private @Nullable Records choose(Outline document, @Nullable String path, @Nullable Orient asked) {
        List<Records> found = Records.in(document);
        List<String> paths = found.stream()
                .map(Records::path)
                .filter(own -> !own.isEmpty())
                .limit(MOST_LISTED)
                .toList();
        if (!paths.isEmpty()) {
            settings.put(PATHS, String.join("\n", paths));
        }
        if (path != null || found.isEmpty()) {
            return Records.at(path == null ? "" : path, asked, document);
        }
        Records likeliest = found.getFirst();
        List<String> left = likeliest.leftOut(document);
        if (!left.isEmpty()) {
            problems.add(
                    0,
                    "",
                    String.join(", ", left.subList(0, Math.min(left.size(), MOST_LISTED))),
                    "this was left out, since the rows are in `" + likeliest.path()
                            + "`. Choose others with records, or the whole document with records = \".\"");
        }
        return asked == null ? likeliest : Records.at(likeliest.path(), asked, document);
    }

    private Staged laidOut(Records records) throws IOException {
        TypedImport typed = new TypedImport(request, stage);
        if (options.orient() == null && Orient.isEitherWay(records.part())) {
            problems.add(
                    0,
                    "",
                    "",
                    "the outer keys could name rows or columns, and were taken as "
                            + (records.orient() == Orient.INDEX ? "rows" : "columns")
                            + ". Choose with orient = \"index\" or \"columns\"");
        }
        Layouts layouts = new Layouts(file, records, this, typed.fields(), options.header());
        if (!records.path().isEmpty()) {
            settings.put(ImportOptions.RECORDS, records.path());
        }
        settings.put(ImportOptions.ORIENT, records.orient().label());
        if (records.orient() == Orient.VALUES && records.names() == null) {
            settings.put("header", layouts.hasHeader() ? "yes" : "no");
        }
        return typed.read(layouts, settings, problems);
    }

    private Staged objects(String path, String head) throws IOException {
        converted = options.columnNames() == null ? options.converted() : null;
        if (!path.isEmpty()) {
            settings.put(ImportOptions.RECORDS, path);
        }
        String firstLine = head.lines().findFirst().orElse("").strip();
        if (firstLine.contains("{") && firstLine.endsWith("}") && !firstLine.matches("(?s)\\P{ASCII}*\\[.*")) {
            try {
                return objects(path, true);
            } catch (Malformed e) {
                // Read in one piece, an object may span lines after all, and a real fault gets its line number.
            }
        }
        return objects(path, false);
    }

    private Staged objects(String path, boolean byLines) throws IOException {
        TypedImport typed = new TypedImport(request, stage);
        settings.put("format", byLines ? "JSON Lines" : "JSON");
        Staged staged = typed.read(new ObjectRows(file, path, byLines, headed, this), settings, problems);
        List<String> names = typed.fields().names();
        if (names.stream().allMatch(this::isWanted)) {
            return staged;
        }
        settings.put(
                Staged.CONVERTED,
                IntStream.range(0, names.size())
                        .filter(k -> isWanted(names.get(k)))
                        .mapToObj(k -> Integer.toString(k + 1))
                        .collect(joining(", ")));
        return new Staged(staged.names(), staged.columns(), settings, staged.problems(), staged.evidence());
    }

    /** Among the pages of a reply, one without records is no fault. */
    @Override
    public RuntimeException noneAt(String path) {
        String others = settings.getOrDefault(PATHS, "")
                .lines()
                .filter(other -> !other.equals(path))
                .collect(joining(", "));
        return new EmptyFile(
                request.file(),
                "it has no records at `" + path + "`" + (others.isEmpty() ? "" : ", but some at " + others)
                        + ". Choose a path with records, or the whole document with records = \".\"");
    }

    /** A key that is blank or padded gets another name as a column, which a script would use. */
    @Override
    public boolean isWanted(String key) {
        return converted == null
                || converted.mayHave(key)
                || !ColumnNames.distinct(List.of(key), 1).contains(key);
    }

    /** Rows that keep adding columns take quadratic time, so a file that has too many is refused before that. */
    @Override
    public synchronized void countAll(int depth) {
        if (counted) {
            return;
        }
        counted = true;
        Set<String> keys = new HashSet<>();
        try (JsonParser parser = Json.FACTORY.createParser(new ChannelView(file).stream())) {
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                if (token == JsonToken.FIELD_NAME && parser.getParsingContext().getNestingDepth() == depth) {
                    keys.add(parser.currentName());
                    Fields.requireAtMost(keys.size());
                }
            }
        } catch (IOException e) {
            // Reading the rows meets the same fault, and reports it.
        }
    }
}
