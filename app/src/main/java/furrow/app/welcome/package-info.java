/** What an empty window shows, and the sample data that it offers. */
@NullMarked
package furrow.app.welcome;

import org.jspecify.annotations.NullMarked;
