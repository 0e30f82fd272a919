package furrow.engine.database;

import static java.lang.Double.longBitsToDouble;

import furrow.engine.column.Column;
import furrow.engine.column.DataType;
import furrow.engine.column.TextBuffer;
import furrow.engine.error.FurrowException;
import furrow.engine.kernel.Morsels;
import furrow.engine.task.Job;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Cuts keys into the parameter lists of one query. */
final class KeyBatches {
    private static final Pattern TOKEN = Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|--[^\\n]*+|/\\*.*?\\*/|\\?\\??");

    private KeyBatches() {}

    /**
     * The different keys, in batches of about this size. Texts that differ only in case or in trailing spaces share a
     * batch: a server may take them for one key, and would then send its rows once for each batch.
     */
    static List<List<Object>> of(Column keys, int size, Job job) {
        Map<Object, Set<Object>> alike = new LinkedHashMap<>();
        Morsels.scanInOrder(job, keys, (_, batch) -> {
            TextBuffer texts = keys.type().isText() ? batch.texts() : null;
            for (int i = 0; i < batch.size; i++) {
                if (!batch.isMissing(i)) {
                    Object key = texts != null ? texts.string(i) : parameter(keys.type(), batch.values[i]);
                    Object family =
                            key instanceof String text ? text.stripTrailing().toLowerCase(Locale.ROOT) : key;
                    alike.computeIfAbsent(family, _ -> new LinkedHashSet<>(2)).add(key);
                }
            }
        });
        List<List<Object>> batches = new ArrayList<>(List.of(new ArrayList<>()));
        for (Set<Object> family : alike.values()) {
            if (!batches.getLast().isEmpty() && batches.getLast().size() + family.size() > size) {
                batches.add(new ArrayList<>());
            }
            batches.getLast().addAll(family);
        }
        return batches;
    }

    /** The query with so many parameters in place of its one. For none it has NULL, which matches nothing. */
    static String expand(String sql, int count) {
        List<MatchResult> marks = TOKEN.matcher(sql)
                .results()
                .filter(token -> token.group().equals("?"))
                .toList();
        if (marks.size() != 1) {
            throw FurrowException.value("the query needs exactly one ?, where the keys go, as in WHERE id IN (?)");
        }
        return sql.substring(0, marks.getFirst().start())
                + (count == 0 ? "NULL" : "?" + ", ?".repeat(count - 1))
                + sql.substring(marks.getFirst().end());
    }

    private static Object parameter(DataType type, long bits) {
        return switch (type.kind()) {
            case LOGICAL -> bits != 0;
            case INTEGER -> bits;
            case DOUBLE -> longBitsToDouble(bits) + 0.0;
            case DECIMAL -> BigDecimal.valueOf(bits, type.places());
            case DATE -> LocalDate.ofEpochDay(bits);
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
