/** The tree of calls that says what each step of an import or a query cost. */
@NullMarked
package furrow.engine.profile;

import org.jspecify.annotations.NullMarked;
