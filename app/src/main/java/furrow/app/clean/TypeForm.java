package furrow.app.clean;

import static furrow.app.clean.Statements.column;
import static furrow.app.clean.Statements.listed;
import static furrow.app.clean.Statements.shown;
import static furrow.app.clean.Statements.text;
import static java.util.Objects.requireNonNull;

import furrow.app.clean.Outcome.Remark;
import furrow.app.importer.ColumnType;
import furrow.app.steps.Edit;
import furrow.app.text.Figures;
import furrow.app.text.TextRows;
import furrow.engine.column.DataType;
import furrow.engine.error.FurrowException;
import furrow.engine.syntax.QueryException;
import furrow.engine.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Changes the type of columns, after showing each value that would not survive it. */
final class TypeForm extends Form {
    private static final Option DETECT = new Option("Detect", "");
    private static final String FAILING =
            "DT[is.na(after) & !is.na(before)][!(trimSpaces(readAs(before, \"character\")) %ilike% \"^(nan)?$\")]";

    private final List<String> columns;
    private final Field.Choice<ColumnType> type;
    private final Field.Choice<Option> mark;
    private final Field.Choice<Option> order;

    TypeForm(Subject subject) {
        super(subject, "Change the Type of " + listed(subject.columns()));
        columns = subject.selected(_ -> true);
        boolean hasText = !subject.selected(DataType::isText).isEmpty();
        type = ask(new Field.Choice<>(
                "Type",
                Stream.of(ColumnType.values())
                        .filter(each -> each != ColumnType.DETECT)
                        .toList()));
        type.set(hasText ? ColumnType.DOUBLE : ColumnType.TEXT);
        mark = ask(new Field.Choice<>(
                "Decimal mark", List.of(DETECT, new Option("Point: 1,234.5", "."), new Option("Comma: 1.234,5", ","))));
        order = ask(new Field.Choice<>(
                "Date order",
                List.of(
                        DETECT,
                        new Option("Day first: 31/01/2024", "dmy"),
                        new Option("Month first: 01/31/2024", "mdy"),
                        new Option("Year first: 24/01/31", "ymd"))));
        mark.showIf(type, chosen -> hasText && isNumber(chosen));
        order.showIf(type, TypeForm::hasDate);
    }

    @Override
    boolean needsAllRows() {
        return true;
    }

    /** The type that reads most of the first texts is likely the one that is meant, unless they look like times since 1970. */
    @Override
    void suggest(Explorer explorer) {
        DataType from = subject.type(columns.getFirst());
        if (from.isText() || from.isQuantity()) {
            ColumnType first = type.get();
            explorer.explore(
                    trial -> likeliest(trial, first), found -> type.set(type.get() == first ? found : type.get()));
        }
    }

    @Override
    Proposal propose() {
        ColumnType wanted = type.get();
        String chosen = isNumber(wanted)
                ? mark.get().code()
                : hasDate(wanted) ? order.get().code() : "";
        return trial -> {
            Table before = trial.table();
            Edit edit = subject.edit(
                    Statements.updateEach(subject, "", columns, name -> {
                        // What this file has shown is written down, since the next may not show it.
                        String spelling = chosen.isEmpty() ? detect(trial, before, name, wanted) : chosen;
                        return conversion(column(name), wanted, spelling);
                    }),
                    "Change the type of " + listed(columns) + " to " + nameOf(wanted));
            return check(trial, edit, before, wanted);
        };
    }

    private Outcome check(Trial trial, Edit edit, Table before, ColumnType wanted) {
        Table after = trial.apply(edit);
        List<Remark> remarks = new ArrayList<>();
        TextRows sample = TextRows.NONE;
        for (String name : columns) {
            Table versions = Trial.versions(name, before, after);
            Table failing = trial.ask(versions, FAILING);
            if (failing.rows() > 0) {
                remarks.add(Remark.warning(Figures.count(failing.rows(), "value") + " of " + shown(name)
                        + " cannot be read as " + nameOf(wanted) + ", and would become missing."));
                sample = sample.equals(TextRows.NONE)
                        ? trial.sample(trial.ask(failing, "DT[, .(rows = .N), by = .(fails = before)][order(-rows)]"))
                        : sample;
            }
            lostDigits(trial, name, versions, wanted, remarks);
        }
        if (sample.equals(TextRows.NONE)) {
            remarks.addFirst(Remark.fact("Every value can be read as " + nameOf(wanted) + "."));
            sample = trial.sample(
                    trial.ask(Trial.versions(columns.getFirst(), before, after), "unique(head(DT, 10000))"));
        }
        return new Outcome(edit, remarks, sample);
    }

    /** Codes and long numbers can be read, but are not the same afterwards. */
    private static void lostDigits(Trial trial, String name, Table versions, ColumnType wanted, List<Remark> remarks) {
        DataType from = versions.column(0).type();
        List<Option> risks = new ArrayList<>();
        if (from.isText() && isNumber(wanted)) {
            risks.add(new Option("would lose leading zeros", "before %like% \"^ *[-+]?0[0-9]\""));
        }
        if (wanted == ColumnType.DOUBLE && (from.isText() || from.equals(DataType.INTEGER))) {
            risks.add(new Option("would be too large to keep every digit", "abs(after) >= 2^53"));
        }
        if (wanted == ColumnType.DATE && from.isTimestamp()) {
            risks.add(new Option("would lose the time of day", "before != after"));
        }
        for (Option risk : risks) {
            Table found = trial.ask(versions, "DT[!is.na(after) & " + risk.code() + "]");
            if (found.rows() > 0) {
                remarks.add(Remark.warning(
                        Figures.count(found.rows(), "value") + " of " + shown(name) + " " + risk + ", such as "
                                + shown(requireNonNull(trial.texts(found, 0, 1).getFirst())) + "."));
            }
        }
    }

    private static String detect(Trial trial, Table table, String name, ColumnType wanted) {
        if (!isNumber(wanted) && !hasDate(wanted)) {
            return "";
        }
        try {
            Table answer = trial.ask(
                    Trial.select(table, List.of(name)), "spellingOf(DT[[1]], " + text(wanted.className) + ")");
            String found = trial.texts(answer, 0, 1).getFirst();
            return found == null ? "" : found;
        } catch (QueryException unclear) {
            String cause = unclear.reason().replaceFirst("\\. Choose with.*", "");
            throw cause.equals(unclear.reason())
                    ? unclear
                    : FurrowException.value("In " + shown(name) + ", " + cause + ". Choose the "
                            + (isNumber(wanted) ? "decimal mark." : "date order."));
        }
    }

    private ColumnType likeliest(Trial trial, ColumnType usual) {
        Table texts = trial.ask(Trial.select(trial.table(), columns.subList(0, 1)), "head(DT, 1000)");
        Optional<ColumnType> epoch = ColumnType.EPOCHS.stream()
                .filter(unit -> areRecent(trial, texts, unit))
                .findFirst();
        if (epoch.isPresent() || !texts.column(0).type().isText()) {
            return epoch.orElse(usual);
        }
        ColumnType best = ColumnType.DOUBLE;
        long most = 0;
        for (ColumnType each : List.of(
                ColumnType.INTEGER,
                ColumnType.DOUBLE,
                ColumnType.DATE,
                ColumnType.TIMESTAMP,
                ColumnType.TIME,
                ColumnType.LOGICAL)) {
            for (String spelling : isNumber(each) ? List.of(".", ",") : List.of("dmy", "mdy")) {
                long read = readable(trial, texts, conversion("DT[[1]]", each, spelling));
                best = read > most ? each : best;
                most = Math.max(most, read);
            }
        }
        return best;
    }

    /** Whether all the numbers, counted in a unit, are times from 1990 to 2060. No other unit then comes near. */
    private static boolean areRecent(Trial trial, Table values, ColumnType unit) {
        long numbers = readable(trial, values, conversion("DT[[1]]", ColumnType.DOUBLE, "."));
        String recent = "sum(year(" + conversion("DT[[1]]", unit, "") + ") %between% c(1990, 2060), na.rm = TRUE)";
        return numbers > 0 && trial.number(trial.ask(values, recent)) == numbers;
    }

    private static long readable(Trial trial, Table texts, String conversion) {
        try {
            return trial.number(trial.ask(texts, "sum(!is.na(" + conversion + "))"));
        } catch (QueryException mixed) {
            return 0;
        }
    }

    /** The spelling is a decimal mark or a date order, whichever suits the type, or empty. */
    static String conversion(String operand, ColumnType type, String spelling) {
        String option = spelling.isEmpty() ? "" : (isNumber(type) ? ", dec = " : ", date.order = ") + text(spelling);
        return "readAs(" + operand + ", " + text(type.className) + option + ")";
    }

    private static String nameOf(ColumnType type) {
        return (ColumnType.EPOCHS.contains(type) ? "timestamp from " : "")
                + type.toString().toLowerCase(Locale.ROOT);
    }

    private static boolean isNumber(ColumnType type) {
        return type == ColumnType.INTEGER || type == ColumnType.DOUBLE;
    }

    private static boolean hasDate(ColumnType type) {
        return type == ColumnType.DATE || type == ColumnType.TIMESTAMP;
    }
}
