/** Values and figures as people read them, in the window and on a terminal. */
@NullMarked
package furrow.app.text;

import org.jspecify.annotations.NullMarked;
