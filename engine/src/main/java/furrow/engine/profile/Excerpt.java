package furrow.engine.profile;

import furrow.engine.api.Api;

/** The part of a script that a span stands for, from {@code start} up to {@code end}. */
@Api
public record Excerpt(String script, int start, int end) {}
