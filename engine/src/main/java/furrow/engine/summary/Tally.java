package furrow.engine.summary;

import furrow.engine.chart.Interval;

/** How many rows hold one value, or lie in one interval. */
public record Tally(Interval values, long rows) {}
