package furrow.app.clean;

import furrow.app.clean.Outcome.Remark;
import furrow.app.steps.Edit;
import furrow.app.text.CompareCall;
import furrow.app.text.DifferenceText;
import furrow.app.text.QueryText;
import furrow.engine.compare.Differences;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares a table with an older version of it, and keeps the rows that differ as a new table. */
final class CompareForm extends Form {
    private static final int SAMPLED_ROWS = 20_000;
    private static final int MOST_TRIED = 20;
    private static final int LONGEST_KEY = 4;

    private final Field.Choice<String> other;
    private final Field.Flag otherIsNewer;
    private final Field.Names keys;
    private final Field.Names ignored;
    private final Field.Text tolerance;
    private final String result;

    /** {@code result} is a free name for the new table. */
    CompareForm(Subject subject, String result) {
        super(subject, "Compare Tables");
        this.result = result;
        List<String> likeliestFirst = subject.otherNames().stream()
                .sorted(Comparator.comparingInt(name -> -shared(name).size()))
                .toList();
        other = ask(new Field.Choice<>("Compare " + Statements.shown(subject.name()) + " with", likeliestFirst));
        otherIsNewer = ask(new Field.Flag("That is the newer one", false));
        keys = ask(new Field.Names("Match rows by", List.of(), List.of()));
        ignored = ask(new Field.Names("Ignore", List.of(), List.of()));
        tolerance = ask(new Field.Text("Tolerance", "", "none; or how far numbers may differ, as 0.01"));
    }

    @Override
    boolean needsAllRows() {
        return true;
    }

    @Override
    void suggest(Explorer explorer) {
        other.value().subscribe(name -> {
            List<String> shared = shared(name);
            List.of(keys, ignored).forEach(field -> {
                field.set(List.of());
                field.options.set(shared);
            });
            explorer.explore(trial -> likelyKey(trial, shared), key -> {
                if (other.get().equals(name) && keys.get().isEmpty()) {
                    keys.set(key);
                }
            });
        });
    }

    /** The first column that tells the first rows apart, or else the fewest leading columns that do. */
    private static List<String> likelyKey(Trial trial, List<String> shared) {
        Table table = trial.table();
        Table sample = table.slice(0, Math.min(SAMPLED_ROWS, table.rows()));
        List<String> names = shared.stream()
                .filter(name -> !Trial.column(table, name).type().isDouble())
                .limit(MOST_TRIED)
                .toList();
        Stream<List<String>> leading = IntStream.rangeClosed(2, Math.min(LONGEST_KEY, names.size()))
                .mapToObj(count -> names.subList(0, count));
        // An export may hold a few rows twice.
        return Stream.concat(names.stream().map(List::of), leading)
                .filter(key ->
                        trial.number(trial.ask(Trial.select(sample, key), "uniqueN(DT)")) >= 0.95 * sample.rows())
                .findFirst()
                .orElse(List.of());
    }

    @Override
    Proposal propose() {
        String old = otherIsNewer.get() ? subject.name() : other.get();
        String now = otherIsNewer.get() ? other.get() : subject.name();
        List<String> by = keys.get();
        String call =
                new CompareCall(by, ignored.get(), CompareCall.tolerance(tolerance.get()), "rows", true).on(old, now);
        String words = "Compare " + Statements.shown(old) + " with " + Statements.shown(now)
                + (by.isEmpty() ? "" : " by " + Statements.listed(by));
        Edit edit = Edit.of(result, words, QueryText.name(result) + " <- " + call);
        return trial -> {
            Table rows = trial.run(call);
            Differences found = Differences.of(rows).orElseThrow();
            List<Remark> remarks = new ArrayList<>(List.of(Remark.fact("From " + Statements.shown(old) + " to "
                    + Statements.shown(now) + ": " + DifferenceText.rows(found))));
            DifferenceText.cells(found).map(Remark::fact).ifPresent(remarks::add);
            if (by.isEmpty()) {
                remarks.add(Remark.fact("Without a key, a row that has changed counts as removed and added."));
            }
            return new Outcome(edit, remarks, trial.sample(rows)).warningOf(DifferenceText.cautions(found));
        };
    }

    private List<String> shared(String table) {
        return subject.others().stream()
                .filter(variable -> variable.name().equals(table))
                .flatMap(variable -> variable.columns().stream())
                .filter(name -> subject.table().position(name) >= 0)
                .distinct()
                .toList();
    }
}
