/** The query editor: highlighting, live errors, completion and bracket matching. */
@NullMarked
package furrow.app.editor;

import org.jspecify.annotations.NullMarked;
