package furrow.app.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import furrow.app.text.Code;
import org.junit.jupiter.api.Test;

class LiteralReadsTest {
    @Test
    void eachCallOfFreadGetsTheArgument() {
        expect(false, "x <- fread(paste0(dir, 'a.csv'), sep = ';'«, literal = TRUE» # fread(b)\n)[, f(x)]");
        expect(false, "'a.csv' |> fread(«literal = TRUE»); fread('b',« literal = TRUE»); y <- 'fread(a)'");
        expect(
                false,
                "rbindlist(lapply(files, fread«, literal = TRUE»)); lapply(files, function(f) fread(f«, literal = TRUE»))");
        expect(false, "sql(\"select * from «read_csv(»'a.csv'«, literal = true) AS a»\") ) fread('b'");
    }

    @Test
    void eachFileOfAQueryBecomesACallUnderItsName() {
        expect(
                true,
                "FROM «read_csv(»'d/my sales.csv'«, literal = true) AS \"my sales\"» JOIN «read_csv(»'b.tsv'«, literal = true)» b USING (k, j), t");
        expect(
                true,
                "select 'a.csv', 'b.csv' from t, («read_csv(»'*.csv'«, literal = true)» as u join v on x in ('c.csv', 'd.csv')) order by 1, 'e.csv'");
        expect(
                true,
                "select trim(both from 'a.b'), x is distinct from 'a.csv' from (select 1, 'f.csv' from read_json('a'«, literal = true»)), main.t");
        assertThat(LiteralReads.in(Code.stored(true, "select sales.x from sales.csv"), EarlierReading.LITERAL))
                .isEqualTo("select sales.x from read_csv('sales.csv', literal = true) AS sales");
    }

    /** What stands between « and » is to be added. */
    private static void expect(boolean sql, String marked) {
        assertThat(LiteralReads.in(Code.stored(sql, marked.replaceAll("«[^»]*»", "")), EarlierReading.LITERAL))
                .isEqualTo(marked.replaceAll("[«»]", ""));
    }
}
