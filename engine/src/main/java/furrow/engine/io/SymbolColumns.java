package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import furrow.engine.cache.Cache;
import furrow.engine.cache.Stage;
import furrow.engine.column.AmountStyle;
import furrow.engine.column.ArrayColumn;
import furrow.engine.column.Batch;
import furrow.engine.column.Bounds;
import furrow.engine.column.Column;
import furrow.engine.column.ConstantColumn;
import furrow.engine.column.DataType;
import furrow.engine.io.csv.AmountColumn;
import furrow.engine.io.csv.Guards;
import furrow.engine.io.typed.TableChunks;
import furrow.engine.io.typed.TypedImport;
import furrow.engine.kernel.Columns;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads the amounts, per cents and guarded cells among the text columns of an import. That is a step of its own, so other
 * files pay only for a look at a few cells, and the files of a set get one answer. Its columns have their own cache file.
 */
final class SymbolColumns {
    private static final int SAMPLED_ROWS = 128;
    private static final int BLOCK_ROWS = 1 << 16;
    private static final String RESTS_ON_OTHERS = "rests on other columns";
    /** Holds a place if all stay text, since a cache file needs a column to keep the problems with. */
    private static final String NO_COLUMN = "none";

    private static final String DECIMAL_MARK = "decimal mark";

    private final Imported read;
    private final List<Imported> files;
    private final boolean sheet;
    private final ImportOptions options;
    private final Job job;

    /** The positions of the columns that are worth reading through, and for each whether that is for its guards. */
    private final Map<Integer, Boolean> candidates = new TreeMap<>();

    /** Reads a file in some way. */
    interface Source {
        Imported read(ImportOptions options) throws IOException;
    }

    /** {@code files} are those of which the table is made, or the table itself. */
    private SymbolColumns(Imported read, List<Imported> files, ImportOptions options, Job job) {

        this.read = read;
        this.files = files;
        sheet = files.stream().anyMatch(file -> file.evidence().separator() == Evidence.SHEET);
        this.options = options;
        this.job = job;
        if (options.stripSymbols()) {
            findCandidates();
        }
    }

    /** One file. If only some columns are asked for and their amounts leave the decimal mark open, the others decide it. */
    static Imported read(Importer importer, Path name, ImportOptions options, Job job, Source source)
            throws IOException {
        Imported read = source.read(options);
        Imported converted = new SymbolColumns(read, List.of(read), options, job).convert(importer, name);
        return converted == null ? read(importer, name, options.convertingAll(), job, source) : converted;
    }

    /** The table that is made of the files of a set. */
    static Imported readTogether(
            Importer importer, Path name, ImportOptions options, Job job, Imported united, List<Member> members)
            throws IOException {
        return requireNonNull(
                new SymbolColumns(united, members.stream().map(Member::read).toList(), options, job)
                        .convert(importer, name));
    }

    /** Null if that takes the decimal mark of columns which were not converted. */
    private @Nullable Imported convert(Importer importer, Path name) throws IOException {
        if (candidates.isEmpty()) {
            return read;
        }
        boolean partial = read.settings().containsKey(Staged.CONVERTED);
        Cache.Key key = new Cache.Key(
                "symbols of " + name.toAbsolutePath() + "\n" + options,
                read.fingerprint() + candidates + read.settings().get(Staged.CONVERTED));
        Imported own =
                importer.cached(name, key, null, read.table().rows() * Long.BYTES, job, stage -> stage(stage, name));
        if (partial && own.settings().containsKey(RESTS_ON_OTHERS)) {
            return null;
        }
        List<Column> columns = new ArrayList<>(read.table().columns());

        Set<String> settled = new HashSet<>();
        for (int k = 0; k < own.table().width() && own.table().position(NO_COLUMN) < 0; k++) {
            String number = own.table().names().get(k);
            String stored = own.settings().get(number);
            Column column = own.table().column(k);
            if (stored != null) {
                column = Columns.stored(job, column).styled(AmountStyle.ofStored(stored));
            }

            columns.set(Integer.parseInt(number), column);
            settled.add(read.table().names().get(Integer.parseInt(number)));
        }
        own.problems().forEach(problem -> settled.add(problem.column()));
        List<Problem> problems = new ArrayList<>(read.problems());
        problems.removeIf(problem -> settled.contains(problem.column()) && staysText(problem));
        problems.addAll(0, own.problems());
        return new Imported(
                new Table(read.table().names(), columns),
                withDecimalMark(columns),
                problems.stream().limit(Imported.MOST_PROBLEMS).toList(),
                read.problemCount() + problems.size() - read.problems().size(),
                read.fingerprint(),
                read.evidence());
    }

    /** The import's settings, which say "point" until some column shows a decimal comma. */
    private Map<String, String> withDecimalMark(List<Column> columns) {
        Set<String> marks = columns.stream()
                .map(Column::type)
                .filter(DataType::isDouble)
                .map(type -> type.style() == null ? "." : type.style().mark())
                .collect(Collectors.toSet());
        Map<String, String> settings = new LinkedHashMap<>(read.settings());
        if (marks.contains(",")) {
            settings.replace(DECIMAL_MARK, "point", marks.size() == 1 ? "comma" : "point or comma, by column");
        }
        return Collections.unmodifiableMap(settings);
    }

    private static boolean staysText(Problem problem) {
        return problem.reason().contains(ColumnClasses.STAYS_TEXT);
    }

    /** A column shows what it holds by its first cells, or by the one that kept it from being plain numbers. */
    private void findCandidates() {
        Set<String> spelled = new HashSet<>();
        Set<String> typed = new HashSet<>();
        files.forEach(
                file -> (file.evidence().isEmpty() || file.settings().containsKey(Staged.EXACT_TYPES) ? typed : spelled)
                        .addAll(file.table().names()));
        Map<String, List<@Nullable String>> spoilers = new HashMap<>();
        for (Problem problem : read.problems()) {
            if (staysText(problem)) {
                spoilers.computeIfAbsent(problem.column(), _ -> new ArrayList<>())
                        .add(problem.text());
            }
        }
        Batch sample = new Batch(SAMPLED_ROWS);
        for (int k = 0; k < read.table().width(); k++) {
            String name = read.table().names().get(k);
            Column column = read.table().column(k);
            if (column.type().isText() && spelled.contains(name) && !typed.contains(name)) {
                boolean open = options.asked(name, k) == null && options.epochOf(name, k) == null;
                List<@Nullable String> late = spoilers.get(name);
                for (Column texts : late == null ? List.of(column) : List.of(column, ArrayColumn.ofTexts(late))) {
                    look(k, texts, open, sample);
                }
            }
        }
    }

    /** Reads on while the cells are missing or bare numbers, which tell nothing. */
    private void look(int position, Column texts, boolean open, Batch sample) {
        long seen = 0;
        for (long from = 0; from < texts.rows() && seen < BLOCK_ROWS; ) {
            Bounds bounds =
                    from % BLOCK_ROWS == 0 ? texts.bounds(from, Math.min(texts.rows(), from + BLOCK_ROWS)) : null;
            if (bounds != null && bounds.isEmpty()) {
                from += BLOCK_ROWS;
                continue;
            }
            texts.read(from, (int) Math.min(SAMPLED_ROWS, texts.rows() - from), sample);
            from += sample.size;
            seen += sample.size - sample.missingCount();
            if (Guards.areIn(sample)) {
                candidates.put(position, true);
                return;
            }
            AmountColumn.Start start = AmountColumn.startOf(sample, sheet, options);
            if (start == AmountColumn.Start.SYMBOL && open) {
                candidates.putIfAbsent(position, false);
            }
            if (start != AmountColumn.Start.NOTHING_YET) {
                return;
            }
        }
    }

    /** The new columns are named by their positions, under which the settings hold their styles. */
    private Staged stage(Stage stage, Path name) {
        Map<Integer, AmountColumn> amounts = new TreeMap<>();
        Map<String, Column> columns = new LinkedHashMap<>();
        Problems problems = new Problems(name.toString());
        try (Job.Step step = job.step("read symbols")) {
            candidates.forEach((k, guarded) -> {
                if (guarded) {
                    columns.put(k.toString(), Guards.removed(read.table().column(k)));
                    problems.add(0, read.table().names().get(k), "", Guards.REMOVED);
                } else {
                    amounts.put(k, new AmountColumn(read.table().column(k), sheet, options, job));
                }
            });
            List<Integer> evidence = new ArrayList<>();
            files.forEach(file -> evidence.addAll(file.evidence().readings()));
            amounts.values().forEach(column -> evidence.add(column.readings()));
            Map<String, String> settings = new HashMap<>();
            amounts.forEach((k, column) -> {
                Column numbers = column.numbers(
                        read.table().names().get(k), files.getFirst().evidence().separator(), evidence, problems);
                if (numbers != null) {
                    columns.put(k.toString(), numbers);
                    settings.put(
                            k.toString(), requireNonNull(numbers.type().style()).stored());
                }
                if (column.restsOnOthers()) {
                    settings.put(RESTS_ON_OTHERS, "");
                }
            });
            step.rows(read.table().rows(), read.table().rows());
            TypedImport typed = new TypedImport(job, stage, ImportOptions.DETECT, _ -> {});
            if (columns.isEmpty()) {
                columns.put(NO_COLUMN, ConstantColumn.missing(DataType.LOGICAL).repeated(0));
            }
            Table table = new Table(List.copyOf(columns.keySet()), List.copyOf(columns.values()));
            return typed.read(TableChunks.of(table, typed.fields()), settings, problems);
        }
    }
}
