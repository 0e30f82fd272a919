/** The relational plan of a statement, and the rules that rewrite it. Nothing here reads a row. */
@NullMarked
package furrow.engine.plan;

import org.jspecify.annotations.NullMarked;
