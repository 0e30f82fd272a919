/** Everything that the user can ask for by name, from which the menus and the command palette are built. */
@NullMarked
package furrow.app.actions;

import org.jspecify.annotations.NullMarked;
