/** The window, which puts the features together. */
@NullMarked
package furrow.app.shell;

import org.jspecify.annotations.NullMarked;
