/** The panel that shows what each call of an import or a script cost. */
@NullMarked
package furrow.app.profiler;

import org.jspecify.annotations.NullMarked;
