package furrow.app.editor;

import furrow.app.text.Code;

/** Turns whole lines into comments, and back. */
final class LineComments {
    private LineComments() {}

    /** The lines without their marks if all that have text are comments, and else with marks. */
    static String toggled(Code lines) {
        String mark = lines.isSql() ? "--" : "#";
        boolean marked = lines.text()
                .lines()
                .allMatch(line -> line.isBlank() || line.strip().startsWith(mark));
        return marked
                ? lines.text().replaceAll("(?m)^(\\h*)" + mark + " ?", "$1")
                : lines.text().replaceAll("(?m)^(?=\\h*\\S)", mark + " ");
    }
}
