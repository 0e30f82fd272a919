package furrow.app.filter;

import org.jspecify.annotations.Nullable;

/**
 * What a typed value stands for: one value, or a period such as a month or a minute. Values are exact texts.
 *
 * @param next the first value after the period; empty if there is none, and null for one value
 * @param wholeDays whether the period is a day, a month or a year
 * @param ofDay whether it is a time of day, on any day of a column of timestamps
 */
record Extent(String start, @Nullable String next, boolean wholeDays, boolean ofDay) {
    static Extent point(String value) {
        return new Extent(value, null, false, false);
    }
}
