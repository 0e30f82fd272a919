package furrow.engine.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/** Some questions on the same tables. */
record Suite(String name, List<String> tables, List<Step> steps) {
    static final Path FOLDER = Path.of(System.getProperty("furrow.root", "."), "engine", "src", "bench");

    static List<Suite> all() throws IOException {
        List<Suite> suites = new ArrayList<>();
        for (String line : Files.readAllLines(FOLDER.resolve("questions.txt"))) {
            if (line.startsWith("[")) {
                List<String> words = List.of(line.replaceAll("[\\[\\]]", "").split(" ", 0));
                suites.add(new Suite(words.getFirst(), words.subList(1, words.size()), new ArrayList<>()));
            } else if (line.startsWith(" ")) {
                String[] parts = line.strip().split(": ", 2);
                suites.getLast().steps.getLast().texts().put(parts[0], parts[1]);
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                suites.getLast().steps.add(new Step(line, new HashMap<>()));
            }
        }
        return suites;
    }
}
