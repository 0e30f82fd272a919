/** Regular expressions on batches of UTF-8 text. RE2/J says what they mean, and faster engines stand in where they agree. */
@NullMarked
package furrow.engine.regex;

import org.jspecify.annotations.NullMarked;
