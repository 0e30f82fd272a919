/** Changing tables step by step: applying, revising and undoing steps, and keeping the tables made from them fresh. */
@NullMarked
package furrow.app.steps;

import org.jspecify.annotations.NullMarked;
