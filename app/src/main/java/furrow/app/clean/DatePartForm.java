package furrow.app.clean;

import static furrow.app.clean.Statements.shown;

import furrow.app.steps.Edit;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Adds a column with a part of a date or a time. */
final class DatePartForm extends Form {
    private static final List<Option> OF_DATES = List.of(
            new Option("Year", "year(@)"),
            new Option("Quarter", "quarter(@)"),
            new Option("Month", "month(@)"),
            new Option("Month name", "months(@)"),
            new Option("Year and month", "format(@, \"%Y-%m\")"),
            new Option("Month start", "as.IDate(@) - mday(@) + 1"),
            new Option("ISO week", "isoweek(@)"),
            new Option("Week start", "lowerBin(as.IDate(@) + 3, 7) - 3"),
            new Option("Day", "mday(@)"),
            new Option("Weekday", "weekdays(@)"),
            new Option("Day of year", "yday(@)"));
    private static final List<Option> OF_TIMESTAMPS =
            List.of(new Option("Date", "as.IDate(@)"), new Option("Time", "as.ITime(@, ms = \"keep\")"));
    private static final List<Option> OF_TIMES = List.of(
            new Option("Hour", "hour(@)"), new Option("Minute", "minute(@)"), new Option("Second", "second(@)"));

    private final String column;
    private final Field.Choice<Option> part;
    private final Field.Text name;

    DatePartForm(Subject subject) {
        super(subject, "Extract a Part of " + shown(subject.column()));
        column = subject.column();
        part = ask(new Field.Choice<>("Part", partsOf(subject.type(column))));
        name = ask(new Field.Text("Name", nameFor(part.get()), ""));
        part.value()
                .subscribe((old, chosen) -> name.set(name.get().equals(nameFor(old)) ? nameFor(chosen) : name.get()));
    }

    @Override
    Proposal propose() {
        List<String> added = List.of(subject.newName(name.get()));
        Edit edit = subject.edit(
                Statements.add(subject, added, part.get().code().replace("@", Statements.column(column)), column),
                "Add " + shown(added.getFirst()) + ", the " + lower(part.get()) + " of " + shown(column));
        return trial -> trial.adding(edit, List.of(column), added);
    }

    private List<Option> partsOf(DataType type) {
        return switch (type.kind()) {
            case DATE -> OF_DATES;
            case TIME -> OF_TIMES;
            case CLOCK, INSTANT ->
                Stream.of(OF_TIMESTAMPS, OF_DATES, OF_TIMES)
                        .flatMap(List::stream)
                        .toList();
            default ->
                throw FurrowException.type(
                        shown(column) + " is of type " + type + ". Change its type to a date or a timestamp first.");
        };
    }

    private String nameFor(Option chosen) {
        return subject.freeName(column + "_" + lower(chosen).replace(' ', '_'));
    }

    private static String lower(Option chosen) {
        return chosen.label().toLowerCase(Locale.ROOT);
    }
}
