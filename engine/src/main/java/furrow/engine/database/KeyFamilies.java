package furrow.engine.database;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.text.Normalizer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Gathers the keys that a server may take for one. They must share a batch, or it would send their rows once for each.
 * Keys that are gathered needlessly do no harm.
 */
final class KeyFamilies {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");

    /** What a collation or a conversion may pass over: leading zeros, accents, punctuation and spaces. */
    private static final Pattern IGNORED = Pattern.compile("(?<!\\d)0+(?=\\d)|[\\p{M}\\p{P}\\p{Z}\\p{C}]");

    private KeyFamilies() {}

    /** In the order of their first keys. */
    static Collection<List<Object>> of(List<Object> keys, KeyColumn column, Line line) {
        List<Long> ranks = !keys.isEmpty() && keys.getFirst() instanceof String && column.parsesText()
                ? ranks(keys, column.type(), line)
                : List.of();
        Map<Object, List<Object>> families = new LinkedHashMap<>();
        for (int k = 0; k < keys.size(); k++) {
            Object family = switch (keys.get(k)) {
                case String text -> ranks.isEmpty() ? folded(text) : ranks.get(k);
                // The hour that clocks repeat has one spelling.
                case OffsetDateTime moment ->
                    moment.atZoneSameInstant(column.zone()).toLocalDateTime();
                case Object other -> other;
            };
            families.computeIfAbsent(family, _ -> new ArrayList<>(1)).add(keys.get(k));
        }
        return families.values();
    }

    /** Only the server knows all the spellings of a date, an address or a UUID. Equal values get one rank. */
    private static List<Long> ranks(List<Object> keys, String type, Line line) {
        String sql =
                "select dense_rank() over (order by cast(k as %s)) from unnest(?) with ordinality t(k, n) order by n"
                        .formatted(type.startsWith("\"") ? type : TableName.quote(type));
        try {
            return line.query(sql, List.of((Object) keys.toArray(String[]::new)), rows -> {
                List<Long> ranks = new ArrayList<>();
                while (rows.next()) {
                    ranks.add(rows.getLong(1));
                }
                return ranks;
            });
        } catch (SQLException e) {
            // The type has no order, or a key is no such value, which its batch will report.
            return List.of();
        }
    }

    private static Object folded(String key) {
        String text = Normalizer.normalize(key, Normalizer.Form.NFKD).strip();
        return NUMBER.matcher(text).matches()
                ? new BigDecimal(text).stripTrailingZeros()
                : IGNORED.matcher(text.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT))
                        .replaceAll("");
    }
}
