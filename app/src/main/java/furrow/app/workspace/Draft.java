package furrow.app.workspace;

/**
 * What a window had open a moment ago, saved or not.
 *
 * @param file the workspace file that it belongs to, or empty
 * @param saved what that file held, as far as the window knew
 */
public record Draft(String file, Workspace saved, Workspace open) {
    public static final StoredFile<Draft> FORMAT =
            new StoredFile<>(Draft.class, "draft", WorkspaceFile.VERSION, Upgrades::apply);

    public boolean isModified() {
        return file.isEmpty() ? !open.isBlank() : open.differsFrom(saved);
    }
}
