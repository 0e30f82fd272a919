package furrow.engine.io;

import java.nio.file.Path;
import java.util.List;

/**
 * Neighbouring files of a set, read as one table. Only {@link JoinedFiles} are more than one.
 *
 * @param rows how many each file has
 */
record Member(List<Path> files, List<Long> rows, Imported read) {
    static Member of(Path file, Imported read) {
        return new Member(List.of(file), List.of(read.table().rows()), read);
    }
}
