package dev.weir.tomcat;

import jakarta.servlet.ServletException;
import java.io.IOException;
import java.lang.invoke.VarHandle;
import org.apache.catalina.Contained;
import org.apache.catalina.Container;
import org.apache.catalina.Engine;
import org.apache.catalina.Host;
import org.apache.catalina.Valve;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.RemoteIpValve;
import org.apache.catalina.valves.ValveBase;
import org.apache.catalina.valves.rewrite.RewriteValve;
import org.jspecify.annotations.Nullable;

/**
 * Acts for a {@link WeirValve} behind a later valve that corrects the client's address or the path. In front of that
 * one, Weir would count all clients as their proxy, or miss the rules of a rewritten path.
 */
final class Relay extends ValveBase {
    private final WeirValve owner;

    private Relay(WeirValve owner) {
        super(true);
        this.owner = owner;
    }

    /** Whether a relay lies between {@code place} and the application. Puts one in if it is needed. */
    static boolean takesOver(WeirValve owner, Valve place, Request request) {
        Container level = ((Contained) place).getContainer();
        Valve last = lastCorrector(place.getNext(), null);
        if (level instanceof Engine && request.getHost() != null) {
            last = lastCorrector(request.getHost().getPipeline().getFirst(), last);
        }
        if ((level instanceof Engine || level instanceof Host) && request.getContext() != null) {
            last = lastCorrector(request.getContext().getPipeline().getFirst(), last);
        }
        if (last != null && !isRelayed(owner, last)) {
            insert(owner, last);
        }
        return last != null;
    }

    private static @Nullable Valve lastCorrector(Valve first, @Nullable Valve earlier) {
        Valve last = earlier;
        for (Valve valve = first; valve != null; valve = valve.getNext()) {
            if (valve instanceof RemoteIpValve || valve instanceof RewriteValve) {
                last = valve;
            }
        }
        return last;
    }

    private static boolean isRelayed(WeirValve owner, Valve corrector) {
        for (Valve valve = corrector.getNext(); valve instanceof Relay relay; valve = valve.getNext()) {
            if (relay.owner == owner) {
                return true;
            }
        }
        return false;
    }

    /** A pipeline can only append, which would be behind the authenticator. So this links the relay in by hand. */
    private static synchronized void insert(WeirValve owner, Valve corrector) {
        if (!isRelayed(owner, corrector)) {
            Relay relay = new Relay(owner);
            relay.setContainer(((Contained) corrector).getContainer());
            relay.setNext(corrector.getNext());
            // Other requests follow the links without a lock.
            VarHandle.storeStoreFence();
            corrector.setNext(relay);
        }
    }

    @Override
    public void invoke(Request request, Response response) throws IOException, ServletException {
        if (owner.getContainer() == null) {
            getNext().invoke(request, response);
        } else {
            owner.invokeAt(this, request, response);
        }
    }
}
