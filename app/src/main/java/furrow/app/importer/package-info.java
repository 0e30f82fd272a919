/** The files behind the tabs: import settings, problems, changes on disk, and pasted cells. */
@NullMarked
package furrow.app.importer;

import org.jspecify.annotations.NullMarked;
