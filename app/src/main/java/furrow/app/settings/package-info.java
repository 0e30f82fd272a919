/** The user's preferences, and the form that changes them. */
@NullMarked
package furrow.app.settings;

import org.jspecify.annotations.NullMarked;
