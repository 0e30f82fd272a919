/** The workspace file, and the other versioned files that Furrow keeps for its user. */
@NullMarked
package furrow.app.workspace;

import org.jspecify.annotations.NullMarked;
