package furrow.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import furrow.engine.column.AmountStyle;
import furrow.engine.error.FurrowException;
import furrow.engine.io.ImportOptions;
import furrow.engine.syntax.Lexer;
import furrow.engine.task.Monitor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A script that takes per cents for text is told that they are numbers, whatever it has done with them before. */
class AmountsAsTextTest extends InSession {
    private static final String TOLD = "are now read as numbers";

    private Path file;

    @BeforeEach
    void write() throws IOException {
        file = Files.writeString(folder.resolve("t.csv"), "team,n,rate\na,1,5%\nb,2,100%\na,3,\nc,4,19.5%\n");
    }

    @Test
    void everyUseAsTextIsRefused() {
        expectRefusals("""
                t[, as.numeric(sub("%", "", rate)) / 100]
                t[, gsub("[$,%]", "", rate)]
                t[rate == "5%"]
                t["5%" != rate]
                t[rate > "2"]
                t[rate %in% c("5%", "100%")]
                t[rate %chin% "5%"]
                t[, match(rate, "5%")]
                t[, as.character(rate)]
                t[, paste(team, rate)]
                t[, paste(rate, collapse = ",")]
                t[, toString(rate)]
                t[, sprintf("%s", rate)]
                t[, format(rate)]
                t[, substr(rate, 1, nchar(rate) - 1)]
                t[, tstrsplit(rate, "%")]
                t[, trimws(rate)]
                t[, toupper(rate)]
                t[, nzchar(rate)]
                t[endsWith(rate, "%")]
                t[rate %like% "%"]
                t[grepl("%", rate)]
                t[, fifelse(is.na(rate), "0%", rate)]
                t[, fcoalesce(rate, "0%")]
                t[, c(rate, "x")]
                t[is.na(rate), rate := "0%"]
                t["5%", on = "rate"]
                merge(t, data.table(rate = "5%"), by = "rate")
                rbind(t, data.table(team = "d", n = 5L, rate = "7%"))
                melt(t, id.vars = "n")
                t[, lapply(.SD, function(x) sub("%", "", x))]
                sql("select replace(rate, '%', '')::DOUBLE / 100 from t")
                sql("select * from t where rate like '5%'")
                sql("select * from t where rate = '5%'")
                sql("select * from t where rate in ('5%', '7%')")
                sql("select * from t where rate between '1' and '6'")
                sql("select cast(rate as varchar) from t")
                sql("select try_cast(rate as text) from t")
                sql("select rate || '', concat(rate, 'x') from t")
                sql("select concat_ws(',', team, rate) from t")
                sql("select length(rate) from t")
                sql("select rtrim(rate, '%') from t")
                sql("select regexp_replace(rate, '%', '') from t")
                sql("select string_agg(rate, ',') from t")
                sql("select printf('%s', rate) from t")
                sql("select format('{}', rate) from t")
                sql("select coalesce(rate, '0%') from t")
                sql("select nullif(rate, '5%') from t")
                sql("select case rate when '5%' then 1 end from t")
                sql("select rate from t union all select '7%'")
                sql("select * from t a join t b on a.rate = b.team")
                """.lines().toList());
    }

    @Test
    void theRefusalFollowsTheValuesThroughEveryStep() {
        expectRefusals("""
                t[n > 1]
                t[order(-n)][1:2]
                copy(t)
                unique(t)
                na.omit(t)
                setkey(t, rate)
                { setnames(t, "rate", "r"); t[, .(rate = r)] }
                { x <- t$rate; data.table(rate = x) }
                { x <- t[1, rate]; t[, .(n, rate = x)] }
                { f <- function(x) x; t[, .(rate = f(rate))] }
                { for (i in 1:2) x <- t$rate[i]; data.table(rate = x) }
                t[, other := rate][, .(rate = other)]
                t[n > 1, other := rate][, .(rate = other)]
                t[, other := first(rate), by = team][, .(rate = other)]
                t[, other := NA][, other := rate][, .(rate = other)]
                t[2, rate := NA]
                merge(data.table(n = 1:9), t, by = "n", all = TRUE)
                merge(t[0], t, by = "rate", all = TRUE)
                t[data.table(n = 1:9), on = "n"]
                t[t, on = "rate"]
                t[data.table(n = 1:9), on = "n", roll = TRUE]
                data.table(n = 1:4)[t, rate := i.rate, on = "n"]
                rbind(t, t)
                rbind(data.table(n = 0L), t, fill = TRUE)
                rbind(data.table(rate = 1.5), t[, .(rate)])
                rbindlist(list(data.table(rate = NA), t[, .(rate)]))
                rbindlist(split(t, by = "team"))
                cbind(t[, .(n)], t[, .(rate)])
                funion(t, t)
                t[, .N, by = rate]
                t[, .N, keyby = rate]
                t[, .SD[1], by = team]
                t[, .(rate = max(rate, na.rm = TRUE)), by = team]
                t[, .(rate = min(rate, na.rm = TRUE))]
                t[, .(rate = last(rate)), by = team]
                t[, .(rate = rate[which.max(n)]), by = team]
                t[, .(rate = shift(rate))]
                t[, .(rate = shift(rate, type = "lead")), by = team]
                t[, .(rate = rev(sort(unique(rate))))]
                t[, .(rate = rep(head(rate, 2), 2))]
                t[, .(rate = c(NA, rate))]
                t[, .(rate = fifelse(n > 1, NA, rate))]
                t[, .(rate = ifelse(n > 1, 0, rate))]
                t[, .(rate = fcase(n > 1, rate))]
                t[, .(rate = fcoalesce(rate, shift(rate)))]
                t[, .(rate = replace(rate, 1, NA))]
                t[, .(rate = pmax(rate, rate))]
                t[, .(rate = unlist(.SD)), .SDcols = "rate"]
                t[, .(rate = sapply(rate, function(x) x))]
                melt(t, id.vars = "n", measure.vars = "rate", value.name = "rate")
                dcast(t, n ~ team, value.var = "rate")[, .(rate = a)]
                transpose(t[, .(rate)])[, .(rate = V1)]
                CJ(rate = t$rate, k = 1:2)
                sql("select distinct rate from t where n > 1 order by n")
                sql("with u as (select rate as r from t) select r as rate from u")
                sql("select max(rate) as rate from t group by team")
                sql("select any_value(rate) as rate from t")
                sql("select arg_max(rate, n) as rate from t")
                sql("select mode(rate) as rate from t")
                sql("select median(rate) as rate from t")
                sql("select lag(rate) over (order by n) as rate from t")
                sql("select max(rate) over (order by n) as rate from t")
                sql("select first_value(rate) over (partition by team order by n) as rate from t")
                sql("select case when n > 1 then rate end as rate from t")
                sql("select coalesce(null, rate) as rate from t")
                sql("select greatest(rate, rate) as rate from t")
                sql("select null as rate union all select rate from t")
                sql("select rate from t group by rollup (rate)")
                sql("select rate from t a full join t b using (rate)")
                sql("select (select rate from t where n = 1) as rate")
                """.lines()
                .map(step -> "u <- " + step + "; u[, as.numeric(sub('%', '', rate)) / 100]")
                .toList());
    }

    @Test
    void numbersThatAreMadeOfThemBecomeTextAsAnyDo() {
        Sessions.open(session, file, "t");
        assertThat(
                        Sessions.csv(
                                session,
                                "t[1, paste(as.numeric(rate), rate * 100, round(rate, 2), sum(rate), mean(rate), sprintf('%.2f', rate))]"))
                .isEqualTo("V1\n0.05 5 0.05 0.05 0.05 0.05");
        assertThat(
                        Sessions.csv(
                                session,
                                "sql(\"select concat_ws(' ', rate::DOUBLE, rate * 100, round(rate, 2), abs(rate), rate + 0) as v from t where rate = 0.05\")"))
                .isEqualTo("v\n0.05 5.0 0.05 0.05 0.05");
    }

    @Test
    void amountsThatMeetOtherNumbersAreShownWithoutASymbol() throws IOException {
        Sessions.open(session, Files.writeString(file, "n,usd,eur\n1,$5,€6\n2,$7,€8\n"), "t");
        for (String script : List.of(
                "t[, c(usd, eur)]",
                "t[, c(usd, n)]",
                "melt(t, measure.vars = 1:2)$value",
                "rbind(t[, .(v = usd)], t[, .(v = eur)])",
                "sql('select usd from t union all select eur from t')",
                "sql('select usd from t union select n from t')",
                "sql('select coalesce(usd, eur) from t')")) {
            try (Result result = session.run(script)) {
                assertThat(result.snapshot().table().column(0).type().style())
                        .as(script)
                        .isEqualTo(AmountStyle.MIXED);
            }
        }
    }

    @Test
    void removingTheSignFromExportedPerCentsGivesAWarning() {
        Sessions.open(session, file, "t");
        String copy = Lexer.quoteText(folder.resolve("copy.csv").toString());
        session.run("fwrite(t, " + copy + "); u <- fread(" + copy + ")").close();
        for (String script :
                List.of("u[, as.numeric(sub('%', '', rate)) / 100]", "sql(\"select replace(rate, '%', '') from u\")")) {
            Monitor monitor = new Monitor("script");
            session.run(script, monitor).close();
            assertThat(monitor.losses().messages()).singleElement().asString().contains("5% is 0.05");
        }
    }

    /** Each script must work on the file's own text, or its refusal would prove nothing. */
    private void expectRefusals(List<String> scripts) {
        assertSoftly(softly -> scripts.forEach(script -> {
            softly.assertThat(failureOf(script, ImportOptions.of(ImportOptions.LITERAL)))
                    .as("as text: " + script)
                    .isEmpty();
            softly.assertThat(failureOf(script, ImportOptions.DETECT))
                    .as(script)
                    .contains(TOLD);
        }));
    }

    private String failureOf(String script, ImportOptions options) {
        session.open(file, options, "t", new Monitor("open"), Snapshot::close)
                .snapshot()
                .close();
        try {
            Sessions.csv(session, script);
            return "";
        } catch (FurrowException failure) {
            return failure.getMessage();
        }
    }
}
