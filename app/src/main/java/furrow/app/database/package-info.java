/** The sheets for connecting to a database, and the mark on a preview. */
@NullMarked
package furrow.app.database;

import org.jspecify.annotations.NullMarked;
