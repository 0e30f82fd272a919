/** The lexer and the parser of the query language. */
@NullMarked
package furrow.engine.syntax;

import org.jspecify.annotations.NullMarked;
