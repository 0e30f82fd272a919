package furrow.app.clean;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.filter.Filter;
import furrow.app.grid.SortOrder;
import furrow.app.pivot.Pivot;
import furrow.app.tables.RowQuery;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowFormsTest extends FormFixture {
    private static final String ROWS = "id,g,n\n1,a,5\n2,b,\n3,a,9\n4,,7\n5,b,1\n";
    private static final String SALES = "order,customer_id,name\n10,C2,p\n11,c1 ,q\n12,,r\n13,C3,s\n14,C2,t\n";
    private static final String CUSTOMERS =
            "id,name,town\nC1,One,Ayr\nC2,Two,Ely\nC3,Three,Rye\nC3,Drei,Ulm\n,None,Oz\n";

    @Test
    void theSelectedRowsOfAViewAreFoundInTheTable() throws IOException {
        load("t", ROWS);
        open(new DeleteRowsForm(on(view("n > 2", "n"), 0, 2, "g")));
        assertThat(sample()).containsExactly("id|g|n", "3|a|9", "4|NA|7");
        assertThat(apply()).isEqualTo("t <- t[-c(3:4)]");
        assertThat(applied.getLast().rows()).isEqualTo("c(3:4)");
        open(new DeleteRowsForm(on(RowQuery.NONE, 1, 2, "g")));
        apply();
        assertThat(table()).containsExactly("id|g|n", "1|a|5", "5|b|1");
    }

    @Test
    void theSelectedRowIsDeletedThoughAnEditWouldMoveOrHideIt() throws IOException {
        for (String which : List.of("The selected", "Every row with")) {
            load("t", ROWS);
            Subject highest = on(view("n > 2", "n"), 0, 1, "id");
            session.run("setcells(t, 3, 'n', '0')").close();
            open(new DeleteRowsForm(highest));
            answer("Delete", which);
            apply();
            assertThat(table()).containsExactly("id|g|n", "1|a|5", "2|b|NA", "4|NA|7", "5|b|1");
        }
    }

    @Test
    void deletingByAFilterOrAValueKeepsTheRowsWhereThatIsMissing() throws IOException {
        load("t", ROWS);
        open(new DeleteRowsForm(on(view("n > 6", "id"), 0, 2, "g")));
        assertThat(apply()).isEqualTo("t <- t[!fcoalesce(n > 6, FALSE)]");
        assertThat(table()).containsExactly("id|g|n", "1|a|5", "2|b|NA", "5|b|1");

        load("t", ROWS);
        open(new DeleteRowsForm(on("g")));
        answer("Delete", "Every row with");
        apply();
        assertThat(applied.getLast().words()).isEqualTo("Delete the rows where g is a");
        assertThat(table()).containsExactly("id|g|n", "2|b|NA", "4|NA|7", "5|b|1");
    }

    @Test
    void firstAndAboveAreAsTheRowsAreSorted() throws IOException {
        load("t", ROWS);
        apply(DirectChanges.fill(on(view("", "id"), 0, 1, "g"), true));
        assertThat(table()).contains("4|b|7");
        open(new DuplicatesForm(on(view("", "n"), 0, 1, "g")));
        assertThat(remarks()).isEqualTo("No row is a duplicate.");
        answer("Equal in", List.of("g"));
        assertThat(remarks()).startsWith("3 of 5 rows would be removed");
        assertThat(apply()).isEqualTo("t <- unique(t[order(-n)], by = \"g\")");
        assertThat(table()).containsExactly("id|g|n", "3|a|9", "4|b|7");
    }

    @Test
    void aLookUpSuggestsItsKeyAndStopsAtSeveralMatches() throws IOException {
        load("t", SALES);
        load("customers", CUSTOMERS);
        open(new JoinForm(on("order"), true));
        await(() -> field("with its").value().get().equals("id"));
        assertThat(remarks())
                .contains("Matched: 3 of 5 rows.")
                .contains("Unmatched: 2 rows, such as “c1”, a missing key. 1 would match but for spaces or capitals")
                .contains("1 row with several matches, such as “C3”.");
        assertThat(model.outcome().get().edit()).isNull();
        answer("If several match", "Take the last");
        assertThat(apply())
                .isEqualTo("t <- lookUp(t, customers, by.x = \"customer_id\", by.y = \"id\","
                        + " take = c(\"name\", \"town\"), suffix = \"_customers\", mult = \"last\")");
        assertThat(table())
                .startsWith("order|customer_id|name|name_customers|town", "10|C2|p|Two|Ely")
                .contains("12|NA|r|NA|NA", "13|C3|s|Drei|Ulm");
    }

    @Test
    void aJoinCountsTheRowsThatItWouldGive() throws IOException {
        load("customers", CUSTOMERS);
        List<String> kinds =
                List.of("All rows of this", "Only the rows that", "Only the rows without", "All rows of both");
        List<Integer> counts = List.of(6, 4, 2, 8);
        for (int kind = 0; kind < kinds.size(); kind++) {
            load("t", SALES);
            open(new JoinForm(on("order"), false));
            await(() -> field("with its").value().get().equals("id"));
            answer("Keep", kinds.get(kind));
            assertThat(remarks()).contains("The table would have " + counts.get(kind) + " rows.");
            apply();
            assertThat(table()).hasSize(1 + counts.get(kind));
        }
    }

    @Test
    void keysOfDifferentTypesAreExplained() throws IOException {
        load("t", "zip,day\n007,2024-01-01\n012,2024-01-02\n");
        load("towns", "zip,town\n12,Ayr\n7,Ely\n");
        open(new JoinForm(on("zip"), true));
        await(() -> field("with its").value().get().equals("zip"));
        assertThat(remarks()).startsWith("zip is text here, but zip is integer in towns.");
        answer("Match", "day");
        assertThat(remarks()).contains("`day` is of type date, but `zip` of the other table is of type integer");
        answer("Match", "zip");
        apply();
        assertThat(table()).endsWith("007|2024-01-01|Ely", "012|2024-01-02|Ayr");
    }

    @Test
    void appendingGoesByNameAndSaysWhatDiffers() throws IOException {
        load("t", "a,b,c\n1,2,3\n");
        load("next month", "b,a,d\nx,4,5\n");
        open(new AppendForm(on("a")));
        answer("Column of origin", "from");
        assertThat(remarks())
                .contains("from 1 to 2 rows", "lacks c", "also has d")
                .contains("b is integer here, but text in next month, and would be text.");
        apply();
        assertThat(table()).containsExactly("from|a|b|c|d", "t|1|2|3|NA", "next month|4|x|NA|5");
    }

    /** Filtered unless the condition is empty, and sorted downward. */
    private static RowQuery view(String condition, String column) {
        return new RowQuery(
                condition.isEmpty() ? List.of() : List.of(Filter.of(condition)),
                Pivot.NONE,
                List.of(),
                List.of(new SortOrder(column, true)));
    }
}
