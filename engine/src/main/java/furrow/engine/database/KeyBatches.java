package furrow.engine.database;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Cuts keys into the parameter lists of one query. */
final class KeyBatches {
    private static final Pattern TOKEN = Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?\\*/|\\?\\??");

    private final String before;
    private final String after;
    private final KeyColumn column;
    private final boolean inManyForms;
    private final List<List<Object>> batches = new ArrayList<>(List.of(new ArrayList<>()));

    /** The different keys, in batches of about this size, or smaller if the driver cannot take so many parameters. */
    KeyBatches(Database database, String sql, Column keys, long size, ZoneId zone, Job job) {
        List<MatchResult> marks = TOKEN.matcher(sql)
                .results()
                .filter(token -> token.group().equals("?"))
                .toList();
        if (marks.size() != 1) {
            throw FurrowException.value("the query needs exactly one ?, where the keys go, as in WHERE id IN (?)");
        }
        before = sql.substring(0, marks.getFirst().start());
        after = sql.substring(marks.getFirst().end());
        Product product = database.product();
        inManyForms = product == Product.SQLITE && before.matches("(?is).*\\bin\\s*\\(\\s*");
        long most = Math.min(size, product.mostParameters / (inManyForms ? SqliteKeys.mostForms(keys.type()) : 1));
        try (Line line = new Line(database, job.monitor())) {
            column = KeyColumn.of(sql, product, zone, line);
            for (List<Object> family : KeyFamilies.of(values(keys, job), column, line)) {
                if (!batches.getLast().isEmpty() && batches.getLast().size() + family.size() > most) {
                    batches.add(new ArrayList<>());
                }
                batches.getLast().addAll(family);
            }
        }
    }

    int size() {
        return batches.size();
    }

    List<Object> keys(int batch) {
        return batches.get(batch);
    }

    /** Runs the query with a batch's parameters in place of its one. For none it has NULL, which matches nothing. */
    <T> T query(int batch, Line line, Line.Work<ResultSet, T> reader) throws SQLException {
        List<Object> parameters = column.product() != Product.SQLITE
                ? keys(batch)
                : keys(batch).stream()
                        .flatMap(key ->
                                SqliteKeys.forms(key, column.zone()).stream().limit(inManyForms ? Long.MAX_VALUE : 1))
                        .toList();
        String marks = parameters.isEmpty()
                ? "NULL"
                : String.join(", ", Collections.nCopies(parameters.size(), column.mark()));
        return line.query(before + marks + after, parameters, reader);
    }

    private List<Object> values(Column keys, Job job) {
        Set<Object> values = new LinkedHashSet<>();
        Morsels.scanInOrder(job, keys, (_, batch) -> {
            TextBuffer texts = keys.type().isText() ? batch.texts() : null;
            for (int i = 0; i < batch.size; i++) {
                if (!batch.isMissing(i)) {
                    Object key = texts != null ? texts.string(i) : parameter(keys.type(), batch.values[i]);
                    Optional.ofNullable(column.valueOf(key)).ifPresent(values::add);
                }
            }
        });
        return List.copyOf(values);
    }

    private static Object parameter(DataType type, long bits) {
        return switch (type.kind()) {
            case LOGICAL -> bits != 0;
            case INTEGER -> bits;
            case DOUBLE -> longBitsToDouble(bits) + 0.0;
            case DECIMAL -> BigDecimal.valueOf(bits, type.places());
            case DATE -> LocalDate.ofEpochDay(bits);
            case TIME -> LocalTime.ofNanoOfDay(bits * type.unit().nanos());
            case CLOCK ->
                LocalDateTime.ofEpochSecond(
                        type.unit().secondsOf(bits), type.unit().nanosOf(bits), ZoneOffset.UTC);
            case INSTANT ->
                Instant.ofEpochSecond(type.unit().secondsOf(bits), type.unit().nanosOf(bits))
                        .atOffset(ZoneOffset.UTC);
            default -> throw FurrowException.type("a " + type + " cannot be a key");
        };
    }
}
