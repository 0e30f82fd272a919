package furrow.engine.summary;

import furrow.engine.api.Api;
import furrow.engine.chart.Interval;

/** How many rows hold one value, or lie in one interval. */
@Api
public record Tally(Interval values, long rows) {}
