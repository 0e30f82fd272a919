/** Writes a bracket query as SQL that people can read, and that gives the same rows. */
@NullMarked
package furrow.engine.sql.write;

import org.jspecify.annotations.NullMarked;
