/** Connections over JDBC, and their rows as tables. Nothing here runs unless the user asks for it. */
@NullMarked
package furrow.engine.database;

import org.jspecify.annotations.NullMarked;
