/** Writes what a tab shows, or its selection, to a file. */
@NullMarked
package furrow.app.exporter;

import org.jspecify.annotations.NullMarked;
