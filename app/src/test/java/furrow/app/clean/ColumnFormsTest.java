package furrow.app.clean;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import furrow.app.clean.DirectChanges.TextChange;
import furrow.app.tables.RowQuery;
import furrow.engine.syntax.Lexer;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ColumnFormsTest extends FormFixture {
    @Test
    void aFormulaIsShownBesideItsColumnsAndChangesNothingUntilApplied() throws IOException {
        load("t", "Qty,Unit Price,note\n2,1.5,a\n,4,b\n");
        open(new FormulaForm(on("Qty")));
        answer("Name", "Net value");
        answer("Formula", "= Qty * `Unit Price` # before tax");
        assertThat(sample()).containsExactly("Qty|Unit Price|Net value", "2|1.5|3", "NA|4|NA");
        assertThat(remarks()).isEqualTo("Net value gets 1 double value, and is missing in 1 row.");
        assertThat(table()).startsWith("Qty|Unit Price|note");
        assertThat(apply()).isEqualTo("t[, `Net value` := Qty * `Unit Price`]");
    }

    @Test
    void aFormulaIsOneValueAndNothingElse() throws IOException {
        load("t", "Qty\n2\n");
        open(new FormulaForm(on("Qty")));
        for (String typed : List.of("1]; t <- t[0", "1; 2", "1;", "x = 1", "Qty := NULL", "NULL", "1, by = Qty", "#")) {
            answer("Formula", typed);
            assertThat(remarks()).isNotEmpty();
            assertThat(model.outcome().get().edit()).as(typed).isNull();
        }
        answer("Formula", "Qtx + 1");
        assertThat(remarks()).isEqualTo("no column or variable named `Qtx`. Did you mean `Qty`?");
    }

    @Test
    void aLongTableIsTriedOnItsFirstRowsAndThenOnAll() {
        session.run("t <- data.table(n = 1:30000)").close();
        open(new FormulaForm(on("n")));
        answer("Formula", "max(n) - n");
        await(() -> model.outcome().get().edit() != null);
        assertThat(model.progress().get()).contains("first 20,000 rows");
        assertThat(sample()).startsWith("n|formula", "1|29999");
    }

    @Test
    void aChangeOfTypeShowsWhatFailsAndIsNotAppliedUnseen() throws IOException {
        load("t", "amount\n\"1.200,50\"\nfree\n007\nfree\ntbd\n\" \"\n");
        open(new TypeForm(on("amount")));
        model.apply();
        assertThat(remarks())
                .contains("3 values of amount cannot be read as double")
                .contains("1 value of amount would lose leading zeros, such as 007");
        assertThat(sample()).containsExactly("fails|rows", "free|2", "tbd|1");
        assertThat(applied).isEmpty();
        assertThat(apply()).isEqualTo("t[, amount := readAs(amount, \"numeric\", dec = \",\")]");
        assertThat(table()).containsExactly("amount", "1200.5", "NA", "7", "NA", "NA", "NA");
    }

    @Test
    void theUnitOfTimesSince1970IsSuggested() throws IOException {
        load("t", "ts\n1700000000123456\n1700000001000000\n");
        open(new TypeForm(on("ts")));
        await(() -> field("Type").value().get().toString().equals("Epoch microseconds"));
        assertThat(apply()).isEqualTo("t[, ts := readAs(ts, \"epoch.us\")]");
    }

    @Test
    void theOrderOfDatesIsWrittenDownForTheNextFile() throws IOException {
        load("t", "day\n25/01/2024\nsoon\n");
        open(new TypeForm(on("day")));
        await(() -> field("Type").value().get().toString().equals("Date"));
        apply();

        load("t", "day\n01/02/2024\n03/02/2024\n");
        open(new TypeForm(on("day")));
        answer("Type", "Date");
        assertThat(remarks())
                .isEqualTo("In day, no date shows whether the day or the month comes first. Choose the date order.");
        apply(applied.getFirst());
        assertThat(table()).containsExactly("day", "2024-02-01", "2024-02-03");
        apply(applied.getFirst());
        assertThat(table()).containsExactly("day", "2024-02-01", "2024-02-03");
    }

    @Test
    void cleaningTextDoesNoHarmToAFileThatNeedsNone() throws IOException {
        load("t", "id;amount\n1;1.200,5 €\nvoid;\n2;unknown\n");
        open(new DeleteRowsForm(on(RowQuery.NONE, 1, 2, "id")));
        answer("Delete", "Every row with");
        apply();
        replace("amount", "€", "", "Any");
        replace("amount", "unknown", "", "The whole");
        apply(TextChange.TRIM.of(on("amount")));
        open(new TypeForm(on("amount")));
        apply();
        assertThat(table()).containsExactly("id|amount", "1|1200.5", "2|NA");

        load("t", "id;amount\n3;1,234\n4;2,5\n");
        List.copyOf(applied).forEach(this::apply);
        assertThat(table()).containsExactly("id|amount", "3|1.234", "4|2.5");
    }

    @Test
    void aSplitKeepsAllOfALongerTextInTheNextFile() throws IOException {
        load("t", "path,n\na/b/c,1\nd/e,2\n");
        open(new SplitForm(on("path")));
        await(() -> field("Separator").value().get().equals("/"));
        answer("Split", "At each");
        apply();
        assertThat(table()).containsExactly("path|path_1|path_2|path_3|n", "a/b/c|a|b|c|1", "d/e|d|e|NA|2");

        load("t", "path,n\na/b/c/d,1\n");
        apply(applied.getFirst());
        assertThat(table()).endsWith("a/b/c/d|a|b|c/d|1");

        open(new SplitForm(on("path_3")));
        answer("Split", "After");
        apply();
        assertThat(table()).endsWith("a/b/c/d|a|b|c/d|c|/d|1");
    }

    @Test
    void replacesPartsWholeCellsAndMissingValues() throws IOException {
        load("t", "s,n,d\na.b,1,2024-01-31\nA.B,,\nxa.b,3,2024-02-01\n");
        replace("s", ".", "\\1", "Any");
        assertThat(table()).contains("a\\1b|1|2024-01-31");
        open(new ReplaceForm(on("s")));
        answer("Find", "A\\1b");
        answer("Match", "The whole");
        answer("Match case", false);
        assertThat(remarks()).isEqualTo("2 cells would change.");
        assertThat(sample()).containsExactly("before|after", "a\\1b|NA", "A\\1B|NA");
        apply();
        replace("s", "^(.)(.)", "\\2\\1", "A regular");
        replace("n", "", "0.5", "");
        replace("d", "31 Jan 2024", "2023-12-31", "");
        assertThat(table()).containsExactly("s|n|d", "NA|1|2023-12-31", "NA|0.5|NA", "ax\\1b|3|2024-02-01");

        open(new ReplaceForm(on("n")));
        answer("Replace with", "1) + (2");
        assertThat(remarks()).contains("is not a value of type double");
    }

    @Test
    void everyPartOfATimestampCanBeExtracted() throws IOException {
        load("t", "at\n2024-03-07 16:30:05\n");
        open(new DatePartForm(on("at")));
        List<String> parts = ((Field.Choice<?>) field("Part"))
                .options().getValue().stream()
                        .map(part -> {
                            answer("Part", part.toString());
                            return sample().getLast().replaceFirst(".*\\|", "");
                        })
                        .toList();
        assertThat(String.join(" ", parts))
                .isEqualTo("2024-03-07 16:30:05 2024 1 3 March 2024-03 2024-03-01 10 2024-03-04 7 Thursday 67 16 30 5");
        assertThat(apply()).isEqualTo("t[, at_second := second(at)]");
        assertThatThrownBy(() -> new DatePartForm(on("at_second"))).hasMessageContaining("Change its type");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a`]; t <- 1 # \"\\", ".N", ".SD", "if", "t", "..t", "c", "%s @ \n\u202e"})
    void anyNameStaysAName(String name) {
        session.run("t <- data.table(k = c(' x-y', NA, ' x-y'), z = 1:3); setnames(t, 'k', " + Lexer.quoteText(name)
                        + "); other <- t[1]")
                .close();
        apply(TextChange.UPPER.of(on(name, "z")));
        apply(TextChange.LOWER.of(on(name)));
        apply(DirectChanges.fill(on(name, "z"), true));
        open(new JoinForm(on(name), true));
        await(() -> !field("Match").value().get().equals(""));
        answer("Match", name);
        answer("with its", name);
        apply();
        replace(name, "y", name, "Any");
        open(new TypeForm(on(name)));
        answer("Type", "Text");
        apply();
        open(new SplitForm(on(name)));
        answer("Separator", "-");
        apply();
        open(new CombineForm(on(name + "_2", name)));
        answer("Separator", name);
        apply();
        open(new DuplicatesForm(on(name, "z_other")));
        apply();
        open(new RenameForm(on(name + "_1")));
        answer("Name", "left");
        apply();
        apply(DirectChanges.deleteColumns(on(name, name + "_2")));
        assertThat(table()).containsExactly("combined|left|z|z_other", name + name + " x-" + name + "| x|1|1");
    }

    private void replace(String column, String old, String fresh, String match) {
        open(new ReplaceForm(on(column)));
        answer("Find", old);
        answer("Replace with", fresh);
        if (!match.isEmpty()) {
            answer("Match", match);
        }
        apply();
    }
}
