package dev.weir.node;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Proxy;
import java.lang.runtime.ObjectMethods;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;

/**
 * Java links a record's equals, hashCode and toString through static method handles, each of which remembers the last
 * type that it was adapted to. If that is one of Weir's, it keeps an undeployed application's class loader alive.
 */
public final class RecordCaches {
    private RecordCaches() {}

    /** Links the same methods for other classes, which take that place. */
    public static void displace() {
        try (URLClassLoader throwaway = new URLClassLoader(new URL[0], null)) {
            // After Java 17, a class that could be unloaded goes in a second, soft place, which only its like can take.
            link(Proxy.newProxyInstance(throwaway, new Class<?>[] {Runnable.class}, (self, method, given) -> null)
                    .getClass());
            link(String.class);
        } catch (Throwable e) {
            throw new IllegalStateException("can't link the methods of a record", e);
        }
    }

    private static void link(Class<?> type) throws Throwable {
        MethodHandle getter = MethodHandles.empty(MethodType.methodType(type, type));
        for (String method : List.of("equals", "hashCode", "toString")) {
            ObjectMethods.bootstrap(MethodHandles.lookup(), method, MethodHandle.class, type, "part", getter);
        }
    }
}
