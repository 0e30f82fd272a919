/** The actions that clean and join tables. Each writes one statement, and most first show in a form what it would do. */
@NullMarked
package furrow.app.clean;

import org.jspecify.annotations.NullMarked;
