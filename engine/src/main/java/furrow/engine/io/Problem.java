package furrow.engine.io;

import furrow.engine.api.Api;

/**
 * Something irregular in a file, and what the import made of it.
 *
 * @param line counted from 1; 0 when the problem concerns the whole file
 * @param column empty when the problem concerns a whole line
 */
@Api
public record Problem(String file, long line, String column, String text, String reason) {}
