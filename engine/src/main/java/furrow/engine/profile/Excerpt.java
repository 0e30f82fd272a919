package furrow.engine.profile;

/** The part of a script that a span stands for, from {@code start} up to {@code end}. */
public record Excerpt(String script, int start, int end) {}
