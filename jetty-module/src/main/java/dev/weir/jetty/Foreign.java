package dev.weir.jetty;

import static java.util.stream.Collectors.groupingBy;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An object whose class Weir can't link to. Jetty loads each servlet environment in a class loader of its own, and ee8
 * and ee9 have the same classes under different package names.
 */
record Foreign(Object target) {
    private static final ClassValue<Map<String, List<Method>>> METHODS = new ClassValue<>() {
        @Override
        protected Map<String, List<Method>> computeValue(Class<?> type) {
            return Arrays.stream(type.getMethods()).collect(groupingBy(Method::getName));
        }
    };

    /** The class or superclass of {@code object} that is Jetty's and whose name ends so. */
    static @Nullable Class<?> jettyType(Object object, String ending) {
        for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().endsWith(ending) && type.getName().startsWith("org.eclipse.jetty.")) {
                return type;
            }
        }
        return null;
    }

    static boolean is(Object object, String ending) {
        return jettyType(object, ending) != null;
    }

    List<Method> methods(String name) {
        return METHODS.get(target.getClass()).getOrDefault(name, List.of());
    }

    /** Calls the public method that takes these arguments, and throws what it throws. */
    @Nullable
    Object call(String name, Object... args) {
        for (Method method : methods(name)) {
            if (accepts(method.getParameterTypes(), args)) {
                return invoke(method, args);
            }
        }
        throw new IllegalStateException("Weir doesn't know this Jetty: " + target.getClass() + " lacks " + name);
    }

    /** The result of a call that never returns null. */
    Foreign get(String name) {
        return new Foreign(Objects.requireNonNull(call(name), name));
    }

    @Nullable
    Object invoke(Method method, Object @Nullable [] args) {
        try {
            return method.invoke(target, args);
        } catch (InvocationTargetException e) {
            throw Foreign.<RuntimeException>unchanged(e.getTargetException());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean accepts(Class<?>[] types, Object[] args) {
        return types.length == args.length
                && IntStream.range(0, args.length)
                        .allMatch(i -> types[i].isPrimitive() || types[i].isInstance(args[i]));
    }

    /** An application's exception picks its error page, so it must reach Jetty as it was thrown. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T extends Throwable> T unchanged(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
