package furrow.engine.exec;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The Furrow way to do what a function of R does, for those that are not built in. */
final class Hints {
    private Hints() {}

    /** A sentence that starts with a space, or null if there is none for this name. */
    static @Nullable String insteadOf(String function) {
        return switch (function.toLowerCase(Locale.ROOT)) {
            case "count", "n" -> " Write .N to count rows.";
            case "avg", "average" -> " Did you mean `mean`?";
            case "table", "xtabs" -> " Write DT[, .N, keyby = column], or dcast for two columns.";
            case "aggregate", "tapply", "by" -> " Write DT[, .(mean = mean(x)), keyby = group].";
            case "ave" -> " Write DT[, name := mean(x), by = group].";
            case "within" -> " Write transform(DT, name = value), or DT[, name := value].";
            case "confint" ->
                " With s <- coef(summary(fit)), write s$Estimate + qt(0.975, fit$df.residual) * s$`Std. Error`, and - for the lower end.";
            case "ecdf" -> " Write frank(x, ties.method = \"max\") / .N, or mean(x <= value).";
            case "rle" -> " Write DT[, .N, by = .(rleid(x), x)].";
            case "prop.table", "proportions" -> " Write x / sum(x).";
            case "max.col" -> " Write apply(.SD, 1, which.max).";
            case "expand.grid", "sj" ->
                " Write CJ(a, b) for all combinations, or data.table(a, b, key = c(\"a\", \"b\")).";
            case "mergelist" -> " Write Reduce(function(x, y) merge(x, y, all.x = TRUE), tables).";
            case "negate" -> " Write function(x) !f(x).";
            case "regmatches", "regexpr" -> " Write sub(\".*?(pattern).*\", \"\\\\1\", x, perl = TRUE).";
            case "rm" -> " Write sql(\"DROP TABLE name\"), or assign NULL.";
            case "eval", "as.name", "as.symbol", "quote", "substitute", "substitute2", "parse" ->
                " For a column whose name is in a variable, write get(name); to assign to it, (name) := value.";
            case "stop" -> " Write stopifnot(\"the message\" = condition).";
            case "cat", "message", "view" -> " Write print(x).";
            case "str", "glimpse" -> " Write summary(DT) for the type of each column.";
            case "factor", "as.factor", "ordered", "fctr" ->
                " There are no factors: text groups and joins as it is. For the order or the numbers of levels, write"
                        + " match(x, c(\"low\", \"high\")), and for labels, c(\"Low\", \"High\")[match(x, c(\"low\", \"high\"))].";
            case "levels", "nlevels" -> " There are no factors. Write sort(unique(x)), or uniqueN(x).";
            case "matrix" -> " There are no matrices. Make a table, which apply, cor and rowSums take.";
            case "t" -> " Write transpose(DT).";
            case "rownames", "row.names" -> " Rows have no names. Number them with .I, or keep names in a column.";
            case "setattr", "attr" -> " Values have no attributes. Rename columns with setnames.";
            case "switch" -> " Write fcase(x == \"a\", 1, x == \"b\", 2).";
            case "measure" -> " It belongs in melt, as measure.vars = measure(part, value.name, sep = \"_\").";
            case "read.csv", "read.table", "read_csv" -> " Write fread(\"file.csv\").";
            case "write.csv", "write.table", "write_csv" -> " Write fwrite(DT, \"file.csv\").";
            default -> null;
        };
    }
}
