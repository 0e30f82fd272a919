package furrow.engine.io;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the files below a folder, through links too. What cannot be looked into is an error, since it may hold rows. */
public final class Listing {
    private final Predicate<Path> wantsFolder;
    private final Predicate<Path> wantsFile;
    private final int most;
    private final List<Found> found = new ArrayList<>();
    private final Set<Path> entered = new HashSet<>();
    private final LoggedTables logged = new LoggedTables();

    /** A file as it was reached, and where it really is. */
    record Found(Path path, Path real) {}

    /** Makes a listing that stops as soon as it has more than the most files. */
    Listing(Predicate<Path> wantsFolder, Predicate<Path> wantsFile, int most) {
        this.wantsFolder = wantsFolder;
        this.wantsFile = wantsFile;
        this.most = most;
    }

    /** The names in a folder, in order, without hidden files and markers. A file has none. */
    public static List<String> names(Path folder) {
        return shown(allNames(folder));
    }

    private static String[] allNames(Path folder) {
        String[] names = folder.toFile().list();
        if (names == null && !Files.isRegularFile(folder)) {
            // The quick call does not say why it failed.
            try (DirectoryStream<Path> _ = Files.newDirectoryStream(target(folder))) {
                throw new IOException("it could not be listed");
            } catch (IOException e) {
                throw FileErrors.failed("read " + folder, e);
            }
        }
        return names == null ? new String[0] : names;
    }

    private static List<String> shown(String[] names) {
        return Stream.of(names)
                .filter(name -> Character.isLetterOrDigit(name.charAt(0)) || !FileSet.isHidden(name))
                .sorted()
                .toList();
    }

    /** Adds the files below a folder. */
    void add(Path folder) {
        int before = found.size();
        enter(folder, target(folder));
        found.subList(before, found.size()).sort((left, right) -> left.path.compareTo(right.path));
    }

    /** Starts afresh with the files below a folder, whose parent is known to be there. */
    List<Found> below(Path folder) {
        found.clear();
        entered.clear();
        visit(folder, folder);
        found.sort(Comparator.comparing(Found::path));
        return found;
    }

    List<Found> found() {
        return found;
    }

    private void enter(Path folder, Path real) {
        // A link to a folder above it leads to nothing new.
        if (entered.stream().anyMatch(inner -> inner.startsWith(real))) {
            return;
        }
        entered.add(real);
        String[] names = allNames(folder);
        logged.noteContent(real, names);
        for (String name : shown(names)) {
            Path path = folder.resolve(name);
            if (found.size() <= most && (wantsFile.test(path) || wantsFolder.test(path))) {
                visit(path, real.resolve(name));
            }
        }
        entered.remove(real);
    }

    private void visit(Path path, Path place) {
        try {
            BasicFileAttributes own = Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
            boolean plain = own.isRegularFile() || (own.isDirectory() && !own.isOther());
            Path real = plain ? place : target(path);
            BasicFileAttributes kind = plain ? own : Files.readAttributes(real, BasicFileAttributes.class);
            if (kind.isDirectory() && wantsFolder.test(path)) {
                enter(path, real);
            } else if (kind.isRegularFile() && wantsFile.test(path)) {
                logged.refuseWithin(requireNonNull(place.getParent()));
                found.add(new Found(path, real));
            }
        } catch (IOException e) {
            throw FileErrors.failed("read " + path, e);
        }
    }

    private static Path target(Path path) {
        try {
            if (Files.isSymbolicLink(path) && Files.notExists(path)) {
                throw FileErrors.cannotRead(
                        path,
                        "it is a link to " + Files.readSymbolicLink(path)
                                + ", which is not there. Restore that, or remove the link.");
            }
            return path.toRealPath();
        } catch (IOException e) {
            throw FileErrors.failed("read " + path, e);
        }
    }
}
