package dev.weir.node;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import java.util.Locale;

/**
 * Java 17 links a record's equals, hashCode and toString through static method handles, each of which remembers the
 * last type that it was adapted to. If that is one of Weir's, it keeps an undeployed application's class loader alive.
 */
public final class RecordCaches {
    private RecordCaches() {}

    /** Links the same methods for a class of the JDK, which takes that place. */
    public static void displace() {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        try {
            MethodHandle getter = lookup.findVirtual(Locale.class, "getLanguage", MethodType.methodType(String.class));
            for (String method : List.of("equals", "hashCode", "toString")) {
                ObjectMethods.bootstrap(lookup, method, MethodHandle.class, Locale.class, "language", getter);
            }
        } catch (Throwable e) {
            throw new IllegalStateException("can't link the methods of a record", e);
        }
    }
}
