/** Editing single cells, and finding the rows that a view or a table came from. */
@NullMarked
package furrow.engine.edit;

import org.jspecify.annotations.NullMarked;
