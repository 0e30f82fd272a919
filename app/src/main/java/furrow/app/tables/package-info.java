/** The open tables: one tab each, with its import, its sort order and its grid. */
@NullMarked
package furrow.app.tables;

import org.jspecify.annotations.NullMarked;
