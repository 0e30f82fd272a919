package furrow.app.clean;

import static furrow.app.clean.Statements.shown;
import static furrow.app.text.QueryText.texts;
import static java.util.stream.Collectors.joining;

import furrow.app.clean.KeySuggestions.KeyPair;
import furrow.app.clean.Outcome.Remark;
import furrow.app.clean.Outcome.Tone;
import furrow.app.text.Figures;
import furrow.app.text.QueryText;
import furrow.engine.column.DataType;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How the rows of a table match those of another, counted without joining them. */
final class Matches {
    private static final int EXAMPLES = 3;

    private final Trial trial;
    private final Subject subject;
    private final String otherName;
    private final Table other;
    private final List<KeyPair> keys;

    /** The keys of each row, named {@code k0}, {@code k1} and so on, and its number of matches, {@code n}. */
    private final Table counted;

    private final long unmatched;
    private final long multiplied;

    Matches(Trial trial, Subject subject, String otherName, List<KeyPair> keys) {
        this.trial = trial;
        this.subject = subject;
        this.otherName = otherName;
        this.keys = keys;
        other = trial.table(otherName);
        Table own = trial.table();
        counted = new Table(
                        IntStream.range(0, keys.size()).mapToObj(k -> "k" + k).toList(),
                        keys.stream().map(key -> Trial.column(own, key.own())).toList())
                .beside(new Table(
                        List.of("n"),
                        trial.run("countMatches(" + arguments() + ")").columns()));
        unmatched = trial.count(counted, "n == 0");
        multiplied = trial.count(counted, "n > 1");
    }

    /** The arguments that name the tables and their keys. */
    String arguments() {
        return arguments(subject.name(), ownKeys(), otherName, otherKeys());
    }

    List<String> ownKeys() {
        return keys.stream().map(KeyPair::own).toList();
    }

    boolean areMultiplied() {
        return multiplied > 0;
    }

    /** What the user should know, given the value of {@code mult} or {@code keep}. */
    List<Remark> describe(String rule) {
        List<Remark> remarks = new ArrayList<>();
        keys.stream().filter(this::needsReading).map(this::explain).forEach(remarks::add);
        remarks.add(Remark.fact("Matched: " + Figures.count(counted.rows() - unmatched) + " of "
                + Figures.count(counted.rows(), "row") + "."));
        if (unmatched > 0) {
            remarks.add(new Remark(
                    rule.equals("unmatched") ? Tone.FACT : Tone.WARNING,
                    "Unmatched: " + Figures.count(unmatched, "row") + examples("n == 0") + nearMisses()));
        }
        if (multiplied > 0 && !rule.equals("unmatched")) {
            String several = Figures.count(multiplied, "row") + " with several matches" + examples("n > 1");
            remarks.add(
                    rule.equals("error")
                            ? new Remark(Tone.MISTAKE, several + " Take the first or the last, add a key, or use Join.")
                            : Remark.warning(rule.matches("first|last") ? several : "Multiplied: " + several));
        }
        if (!rule.matches("error|first|last")) {
            remarks.add(Remark.fact("The table would have " + Figures.count(rowsAfter(rule), "row") + "."));
        }
        return remarks;
    }

    private long rowsAfter(String keep) {
        long pairs = trial.number(trial.ask(counted, "DT[, sum(n)]"));
        return switch (keep) {
            case "unmatched" -> unmatched;
            case "matched" -> pairs;
            case "all" -> pairs + unmatched;
            default -> {
                String reversed = arguments(otherName, otherKeys(), subject.name(), ownKeys());
                yield pairs + unmatched + trial.number(trial.run("sum(countMatches(" + reversed + ") == 0)"));
            }
        };
    }

    private String arguments(String x, List<String> xKeys, String y, List<String> yKeys) {
        return QueryText.name(x) + ", " + QueryText.name(y)
                + (xKeys.equals(yKeys)
                        ? ", by = " + texts(xKeys)
                        : ", by.x = " + texts(xKeys) + ", by.y = " + texts(yKeys))
                + (keys.stream().anyMatch(this::needsReading) ? ", read.text = TRUE" : "");
    }

    private List<String> otherKeys() {
        return keys.stream().map(KeyPair::other).toList();
    }

    private boolean needsReading(KeyPair key) {
        return subject.type(key.own()).isText() != otherType(key).isText();
    }

    private Remark explain(KeyPair key) {
        DataType own = subject.type(key.own());
        DataType value = own.isText() ? otherType(key) : own;
        return Remark.warning(shown(key.own()) + " is " + own + " here, but " + shown(key.other()) + " is "
                + otherType(key) + " in " + shown(otherName) + ". To match them, the text is read as " + value
                + (value.isQuantity() ? ", so “007” is 7" : "") + ". Neither column changes.");
    }

    private DataType otherType(KeyPair key) {
        return Trial.column(other, key.other()).type();
    }

    /** The end of a sentence, with the keys of the first rows that meet a condition. */
    private String examples(String condition) {
        Table first = trial.ask(counted, "head(unique(head(DT[" + condition + "], 1000)), " + EXAMPLES + ")");
        return trial.sample(first).cells().stream()
                .map(row -> Stream.of(row)
                        .limit(keys.size())
                        .map(cell -> cell == null ? "a missing key" : Statements.quoted(cell))
                        .collect(joining(" + ")))
                .collect(joining(", ", ", such as ", "."));
    }

    /** Spaces and capitals are the usual reason, and do not show. */
    private String nearMisses() {
        KeyPair key = keys.getFirst();
        if (keys.size() > 1 || !subject.type(key.own()).isText() || needsReading(key)) {
            return "";
        }
        Table lacking = trial.ask(counted, "DT[n == 0, .(k = tolower(trimSpaces(k0)))]");
        Table offered =
                trial.ask(Trial.select(other, List.of(key.other())), "data.table(k = tolower(trimSpaces(DT[[1]])))");
        long near = trial.number(trial.ask(lacking, offered, "sum(countMatches(DT, other, by = \"k\") > 0)"));
        return near == 0
                ? ""
                : " " + Figures.count(near) + " would match but for spaces or capitals: trim or change case first.";
    }
}
