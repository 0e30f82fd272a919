package furrow.app.clean;

import static furrow.app.clean.Statements.column;
import static furrow.app.clean.Statements.quoted;
import static furrow.app.clean.Statements.shown;
import static furrow.app.clean.Statements.text;

import furrow.app.steps.Edit;
import furrow.app.text.Figures;
import furrow.engine.error.FurrowException;
import furrow.engine.table.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Cuts a column's texts into new columns beside it. */
final class SplitForm extends Form {
    private static final int MOST_PIECES = 50;
    private static final List<String> SEPARATORS =
            List.of(", ", "; ", " - ", " / ", ",", ";", "|", "/", "_", "-", "@", " ");

    private final String column;
    private final Field.Choice<Place> place;
    private final Field.Text separator;
    private final Field.Text length;

    enum Place {
        FIRST("At the first separator"),
        LAST("At the last separator"),
        EACH("At each separator"),
        POSITION("After a number of characters");

        private final String label;

        Place(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    SplitForm(Subject subject) {
        super(subject, "Split " + shown(subject.column()));
        column = subject.column();
        place = ask(new Field.Choice<>("Split", List.of(Place.values())));
        separator = ask(new Field.Text("Separator", "", "such as a comma or a space"));
        length = ask(new Field.Text("Characters", "1", ""));
        separator.showIf(place, chosen -> chosen != Place.POSITION);
        length.showIf(place, chosen -> chosen == Place.POSITION);
    }

    @Override
    boolean needsAllRows() {
        return place.get() == Place.EACH;
    }

    /** The usual separator that the most texts have; of equals, the less usual in running text. */
    @Override
    void suggest(Explorer explorer) {
        explorer.explore(
                trial -> {
                    List<String> texts = trial.texts(Trial.select(trial.table(), List.of(column)), 0, 200).stream()
                            .filter(Objects::nonNull)
                            .toList();
                    return SEPARATORS.stream()
                            .max(Comparator.comparingLong(mark -> texts.stream()
                                    .filter(text -> text.contains(mark))
                                    .count()))
                            .orElseThrow();
                },
                found -> separator.set(separator.get().isEmpty() ? found : separator.get()));
    }

    @Override
    Proposal propose() {
        String operand = column(column);
        if (place.get() == Place.POSITION) {
            if (!length.get().strip().matches("[1-9][0-9]{0,5}")) {
                throw FurrowException.value("the number of characters must be a whole number, 1 or more");
            }
            int first = Integer.parseInt(length.get().strip());
            String pieces =
                    ".(substr(" + operand + ", 1, " + first + "), substring(" + operand + ", " + (first + 1) + "))";
            return trial -> split(trial, 2, pieces, "after " + Figures.count(first, "character"));
        }
        String mark = separator.get();
        if (mark.isEmpty()) {
            return Proposal.asking("Type the separator.");
        }
        String call = "splitText(" + operand + ", " + text(mark);
        return switch (place.get()) {
            case LAST -> trial -> split(trial, 2, call + ", fromEnd = TRUE)", "at the last " + quoted(mark));
            case EACH ->
                trial -> {
                    int count = mostPieces(trial, mark);
                    return split(trial, count, call + ", " + count + ")", "at each " + quoted(mark));
                };
            default -> trial -> split(trial, 2, call + ")", "at the first " + quoted(mark));
        };
    }

    private int mostPieces(Trial trial, String mark) {
        Table answer = trial.ask(
                Trial.select(trial.table(), List.of(column)),
                "length(tstrsplit(DT[[1]], " + text(mark) + ", fixed = TRUE))");
        return Math.clamp(trial.number(answer), 2, MOST_PIECES);
    }

    private Outcome split(Trial trial, int count, String pieces, String where) {
        List<String> names = Stream.iterate(1, number -> number + 1)
                .map(number -> column + "_" + number)
                .filter(name -> subject.table().position(name) < 0)
                .limit(count)
                .toList();
        Edit edit =
                subject.edit(Statements.add(subject, names, pieces, column), "Split " + shown(column) + " " + where);
        return trial.adding(edit, List.of(column), names)
                .warningOf(
                        count < MOST_PIECES
                                ? List.of()
                                : List.of("The last of " + count + " columns takes all the rest."));
    }
}
