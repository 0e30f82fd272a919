/** How each variable was made, so that it can be made again. */
@NullMarked
package furrow.app.journal;

import org.jspecify.annotations.NullMarked;
