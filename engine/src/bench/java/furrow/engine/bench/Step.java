package furrow.engine.bench;

/**
 * One question, put to both engines. Each writes its whole answer out, with the columns in the same order.
 *
 * @param ordered the position of a column whose order the question fixes, or -1
 */
record Step(String name, String furrow, String sql, int ordered) {
    Step(String name, String furrow, String sql) {
        this(name, furrow, sql, -1);
    }
}
