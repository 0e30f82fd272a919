package furrow.engine.kernel;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;

/**
 * Copies of a class with a loop in it, one for each kind of operation that the loop calls. In its own copy the JIT sees
 * one target, inlines it and can vectorize; one shared loop would make a virtual call for each row.
 */
public final class ClassCopies extends ClassValue<Constructor<?>> {
    private final MethodHandles.Lookup lookup;
    private final Class<?> original;

    /** The lookup is one from the package of the class, which has a single constructor. */
    public ClassCopies(MethodHandles.Lookup lookup, Class<?> original) {
        this.lookup = lookup;
        this.original = original;
    }

    /** An instance of the copy for an operation. */
    public Object create(Object operation, Object argument) {
        try {
            return get(operation.getClass()).newInstance(argument);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    protected Constructor<?> computeValue(Class<?> operation) {
        try (InputStream code = requireNonNull(original.getResourceAsStream(original.getSimpleName() + ".class"))) {
            Constructor<?> constructor = lookup.defineHiddenClass(code.readAllBytes(), true)
                    .lookupClass()
                    .getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor;
        } catch (IOException | IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
