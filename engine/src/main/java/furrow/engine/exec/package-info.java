/** Runs statements: binds their queries to plans, and interprets all that has no form there. */
@NullMarked
package furrow.engine.exec;

import org.jspecify.annotations.NullMarked;
