package furrow.engine.io;

import furrow.engine.cache.CachedTable;
import furrow.engine.cache.TableFile;
import furrow.engine.column.Column;
import furrow.engine.column.Pieces;
import furrow.engine.column.Pieces.Claim;
import furrow.engine.kernel.LazyColumn;
import furrow.engine.table.Table;
import furrow.engine.task.Job;
import furrow.engine.task.Shelf;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An {@code .ftab} file among many. It opens from its manifest, and is copied to the cache when a row is first needed. */
final class LazySaved {
    private final SourceFile source;
    private final Shelf shelf;
    private final Copier copier;
    private @Nullable Table copy;

    /** Maps the cache's copy of a file, which it makes if need be. */
    @FunctionalInterface
    interface Copier {
        Table copy(TableFile file, Job job);
    }

    /** A column, as one piece. */
    private record Whole(LazySaved file, int position, TableFile.ColumnOutline outline) implements Pieces {
        @Override
        public int count() {
            return 1;
        }

        @Override
        public long rows(int piece) {
            return outline.rows();
        }

        @Override
        public long bytes(int piece) {
            return file.source.size();
        }

        /** The stored bounds of doubles take in NaN, which a claim leaves out. */
        @Override
        public Claim claim(int piece) {
            return outline.type().isDouble() && !outline.bounds().isEmpty()
                    ? Claim.NONE
                    : new Claim(outline.bounds(), false, null);
        }

        @Override
        public Column load(int piece, Job job) {
            return file.copy(job).column(position);
        }
    }

    LazySaved(SourceFile source, Copier copier, Job job) {
        this.source = source;
        this.copier = copier;
        source.opened();
        shelf = new Shelf(job, source::close);
    }

    CachedTable open(TableFile.Outline outline) {
        List<String> names = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (TableFile.ColumnOutline column : outline.columns()) {
            names.add(column.name());
            columns.add(new LazyColumn(column.name(), column.type(), new Whole(this, columns.size(), column), shelf));
        }
        return new CachedTable(new Table(names, columns), outline.notes());
    }

    private synchronized Table copy(Job job) {
        if (copy == null) {
            // Another version must not be taken for a damaged one, nor be kept as this one.
            source.use(_ -> {});
            List<Table> made = new ArrayList<>();
            source.use(channel -> made.add(copier.copy(TableFile.in(channel), job)));
            made.getFirst().regions(shelf::hold);
            copy = made.getFirst();
        }
        return copy;
    }
}
