package furrow.app.clean;

import static furrow.app.clean.Statements.listed;
import static furrow.app.clean.Statements.shown;
import static furrow.app.clean.Statements.text;
import static furrow.app.text.QueryText.texts;

import furrow.app.clean.KeySuggestions.KeyPair;
import furrow.app.clean.Outcome.Remark;
import furrow.app.steps.Edit;
import furrow.app.text.TextRows;
import furrow.engine.Variable;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Look Up, which keeps each row once, and Join, which gives a row for each match. */
final class JoinForm extends Form {
    private static final int MOST_KEYS = 5;
    private static final String NO_KEY = "";
    private static final List<Option> SEVERAL = List.of(
            new Option("Stop and say so", "error"),
            new Option("Take the first", "first"),
            new Option("Take the last", "last"));
    private static final List<Option> KEPT = List.of(
            new Option("All rows of this table", "all"),
            new Option("Only the rows that match", "matched"),
            new Option("Only the rows without a match", "unmatched"),
            new Option("All rows of both tables", "both"));

    private final boolean looksUp;
    private final Field.Choice<String> other;
    private final Field.Choice<Suggestion> suggested;
    private final List<Field.Choice<String>> ownKeys = new ArrayList<>();
    private final List<Field.Choice<String>> otherKeys = new ArrayList<>();
    private final Field.Names taken;
    private final Field.Choice<Option> rule;

    /** A key as the list of suggestions shows it. */
    record Suggestion(KeyPair key) {
        static final Suggestion NONE = new Suggestion(new KeyPair(NO_KEY, NO_KEY));

        @Override
        public String toString() {
            return equals(NONE) ? "None" : key.own() + "  =  " + key.other();
        }
    }

    JoinForm(Subject subject, boolean looksUp) {
        super(subject, looksUp ? "Look Up in Another Table" : "Join Another Table");
        this.looksUp = looksUp;
        other = ask(new Field.Choice<>("Table", subject.otherNames()));
        suggested = ask(new Field.Choice<>("Suggested keys", List.of(Suggestion.NONE)));
        for (int k = 0; k < MOST_KEYS; k++) {
            ownKeys.add(ask(new Field.Choice<>(
                    k == 0 ? "Match" : "and", orNone(subject.table().names()))));
            otherKeys.add(ask(new Field.Choice<>("with its", List.of(NO_KEY), true)));
            if (k > 0) {
                ownKeys.get(k).showIf(ownKeys.get(k - 1), key -> !key.equals(NO_KEY));
                otherKeys.get(k).showIf(ownKeys.get(k - 1), key -> !key.equals(NO_KEY));
            }
        }
        taken = ask(new Field.Names("Add its columns", List.of(), List.of()));
        rule = ask(looksUp ? new Field.Choice<>("If several match", SEVERAL) : new Field.Choice<>("Keep", KEPT));
        taken.showIf(rule, chosen -> !chosen.code().equals("unmatched"));
        suggested.value().subscribe((_, chosen) -> {
            ownKeys.getFirst().set(chosen.key().own());
            otherKeys.getFirst().set(chosen.key().other());
        });
        otherKeys.forEach(key -> key.value().subscribe((_, _) -> offerColumns()));
    }

    @Override
    boolean needsAllRows() {
        return true;
    }

    @Override
    void suggest(Explorer explorer) {
        other.value().subscribe(name -> {
            suggested.offer(List.of(Suggestion.NONE));
            ownKeys.forEach(key -> key.set(NO_KEY));
            otherKeys.forEach(key -> key.offer(orNone(otherColumns())));
            offerColumns();
            taken.set(taken.options.get());
            explorer.explore(trial -> KeySuggestions.of(trial.table(), trial.table(name), name), keys -> {
                if (other.get().equals(name)
                        && !keys.isEmpty()
                        && ownKeys.getFirst().get().equals(NO_KEY)) {
                    suggested.offer(keys.stream().map(Suggestion::new).toList());
                }
            });
        });
    }

    @Override
    Proposal propose() {
        List<KeyPair> keys = IntStream.range(0, MOST_KEYS)
                .mapToObj(
                        k -> new KeyPair(ownKeys.get(k).get(), otherKeys.get(k).get()))
                .takeWhile(key -> !key.own().equals(NO_KEY))
                .toList();
        String name = other.get();
        if (keys.isEmpty() || keys.stream().anyMatch(key -> key.other().equals(NO_KEY))) {
            return Proposal.asking("Choose the column of each table by which rows match.");
        }
        String chosen = rule.get().code();
        List<String> columns = chosen.equals("unmatched")
                ? List.of()
                : taken.get().stream().filter(taken.options.get()::contains).toList();
        if (columns.isEmpty() && !chosen.equals("unmatched")) {
            return Proposal.asking("Choose the columns to add.");
        }
        return trial -> {
            Matches matches = new Matches(trial, subject, name, keys);
            List<Remark> remarks = matches.describe(chosen);
            if (chosen.equals("error") && matches.areMultiplied()) {
                return new Outcome(null, remarks, TextRows.NONE);
            }
            Edit edit = edit(name, matches, columns, chosen);
            trial.shorten(subject.name(), Trial.SHOWN_ROWS * 20);
            Table after = trial.apply(edit);
            Stream<String> added = after.names().stream().skip(subject.table().width());
            List<String> shown = columns.isEmpty()
                    ? after.names()
                    : Stream.concat(keys.stream().map(KeyPair::own), added).toList();
            return new Outcome(edit, remarks, trial.sample(after, shown));
        };
    }

    private Edit edit(String name, Matches matches, List<String> columns, String chosen) {
        boolean clashes = columns.stream().anyMatch(column -> subject.table().position(column) >= 0);
        boolean usual = chosen.equals("error") || chosen.equals("all");
        String call = (looksUp ? "lookUp(" : "joinRows(") + matches.arguments()
                + (columns.isEmpty() ? "" : ", take = " + texts(columns))
                + (clashes ? ", suffix = " + text("_" + name) : "")
                + (usual ? "" : (looksUp ? ", mult = " : ", keep = ") + text(chosen))
                + ")";
        String by = shown(name) + " by " + listed(matches.ownKeys());
        String words = switch (chosen) {
            case "error" -> "Look up " + listed(columns) + " in " + by;
            case "first", "last" -> "Look up the " + chosen + " " + listed(columns) + " in " + by;
            case "unmatched" -> "Keep the rows without a match in " + by;
            case "matched" -> "Join " + by + ", keeping the rows that match";
            case "both" -> "Join " + by + ", keeping the rows of both";
            default -> "Join " + by;
        };
        return subject.edit(Statements.assign(subject, call), words);
    }

    private void offerColumns() {
        List<String> keys = otherKeys.stream().map(Field::get).toList();
        taken.options.set(
                otherColumns().stream().filter(column -> !keys.contains(column)).toList());
    }

    private List<String> otherColumns() {
        return subject.others().stream()
                .filter(table -> table.name().equals(other.get()))
                .map(Variable::columns)
                .findFirst()
                .orElseThrow();
    }

    private static List<String> orNone(List<String> columns) {
        return Stream.concat(Stream.of(NO_KEY), columns.stream()).toList();
    }
}
