package furrow.app.workspace;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import furrow.engine.error.FurrowException;
import furrow.engine.io.AtomicFile;
import furrow.engine.io.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;

/** A kind of JSON file that holds one record, after a field that gives its kind and version. Empty fields are left out. */
public final class StoredFile<T> {
    private static final long MOST_BYTES = 64 << 20;

    private final Class<T> type;
    private final String kind;
    private final String versionField;
    private final int newest;
    private final ObjIntConsumer<JsonNode> upgrade;

    /** The kind is a word for messages, such as "workspace". */
    public StoredFile(Class<T> type, String kind, int newest) {
        this(type, kind, newest, (_, _) -> {});
    }

    /** {@code upgrade} changes the JSON of a version, so that it means in the newest what it meant then. */
    StoredFile(Class<T> type, String kind, int newest, ObjIntConsumer<JsonNode> upgrade) {
        this.upgrade = upgrade;
        this.newest = newest;
        this.type = type;
        this.kind = kind;
        versionField = "furrow-" + kind;
    }

    public T read(Path file) {
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw damaged(file, "it is larger than 64 MB");
            }
            JsonNode tree = Json.MAPPER.readTree(Files.readAllBytes(file));
            JsonNode version = tree.path(versionField);
            if (!version.isInt() || version.intValue() < 1) {
                throw damaged(file, "it has no \"" + versionField + "\" version");
            }
            if (version.intValue() > newest) {
                throw FileErrors.cannotRead(
                        file,
                        "it was saved by a newer Furrow (" + kind + " version " + version + "; this one reads up to "
                                + newest + "). Update Furrow to open it.");
            }
            upgrade.accept(tree, version.intValue());
            return Json.MAPPER.treeToValue(((ObjectNode) tree).without(versionField), type);

        } catch (JsonProcessingException e) {
            throw damaged(file, fault(e));
        } catch (IOException e) {
            throw FileErrors.failed("read " + file, e);
        }
    }

    /** Replaces the file whole or not at all, and never one that cannot be read: its owner may still want it. */
    public void write(Path file, T value) {
        if (file.toFile().length() > 0) {
            try {
                read(file);
            } catch (FurrowException unreadable) {
                throw new FurrowException(
                        FurrowException.Category.FILE,
                        "not saved, because that would overwrite a file that Furrow " + unreadable.getMessage(),
                        unreadable);
            }
        }
        ObjectNode tree = Json.MAPPER.createObjectNode().put(versionField, newest);
        tree.setAll(Json.MAPPER.<ObjectNode>valueToTree(value));
        AtomicFile.write(file, out -> {
            byte[] bytes = Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(tree);
            if (bytes.length >= MOST_BYTES) {
                throw new IOException("it would be larger than 64 MB");
            }
            out.write(bytes);
            out.write('\n');
        });
    }

    private FurrowException damaged(Path file, String fault) {
        return FileErrors.cannotRead(
                file,
                "it is damaged or not a Furrow " + kind + " file: " + fault
                        + ". Mend it in a text editor, or use a backup.");
    }

    private static String fault(JsonProcessingException failure) {
        if (failure instanceof JsonMappingException mapping
                && !mapping.getPath().isEmpty()) {
            return mapping.getPath().stream()
                            .map(part -> part.getFieldName() == null
                                    ? "[" + part.getIndex() + "]"
                                    : "." + part.getFieldName())
                            .collect(Collectors.joining())
                            .substring(1)
                    + " is missing, unknown or wrong";
        }
        return failure.getCause() != null
                ? String.valueOf(failure.getCause().getMessage())
                : failure.getLocation() == null
                        ? "its content is wrong"
                        : "the JSON breaks at line " + failure.getLocation().getLineNr();
    }

    /** Made on first use, which takes a while. */
    private static final class Json {
        static final ObjectMapper MAPPER = mapper();

        private static ObjectMapper mapper() {
            DefaultIndenter lines = new DefaultIndenter("  ", "\n");
            DefaultPrettyPrinter printer = new DefaultPrettyPrinter(Separators.createDefaultInstance()
                            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                            .withObjectEmptySeparator(""))
                    .withObjectIndenter(lines)
                    .withArrayIndenter(lines);
            ObjectMapper mapper = JsonMapper.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                    .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
                    .defaultPrettyPrinter(printer)
                    .defaultPropertyInclusion(
                            JsonInclude.Value.construct(JsonInclude.Include.NON_EMPTY, JsonInclude.Include.ALWAYS))
                    .defaultSetterInfo(JsonSetter.Value.construct(Nulls.FAIL, Nulls.FAIL))
                    .build();
            for (Class<?> plain : List.of(String.class, List.class, Map.class, boolean.class, int.class)) {
                mapper.configOverride(plain).setSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL));
            }
            mapper.configOverride(boolean.class)
                    .setIncludeAsProperty(
                            JsonInclude.Value.construct(JsonInclude.Include.NON_DEFAULT, JsonInclude.Include.ALWAYS));
            return mapper;
        }
    }
}
