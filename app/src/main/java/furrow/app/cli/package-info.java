/** The command line, which needs no display and loads no JavaFX. */
@NullMarked
package furrow.app.cli;

import org.jspecify.annotations.NullMarked;
