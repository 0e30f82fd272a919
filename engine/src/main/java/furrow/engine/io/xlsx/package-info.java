/** Excel workbooks, through the fastexcel library. */
@NullMarked
package furrow.engine.io.xlsx;

import org.jspecify.annotations.NullMarked;
