/** Themes, fonts and the small controls that every view shares. */
@NullMarked
package furrow.app.look;

import org.jspecify.annotations.NullMarked;
