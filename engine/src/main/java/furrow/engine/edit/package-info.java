/** Editing single cells, and finding the rows that a view shows. */
@NullMarked
package furrow.engine.edit;

import org.jspecify.annotations.NullMarked;
