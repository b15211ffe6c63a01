package dev.weir.tomcat;

import org.apache.catalina.connector.Request;
import org.apache.coyote.ActionHook;

/** Stands between a request and its connection, and changes some of what passes between them. */
abstract class StandIn implements ActionHook {
    final Request request;
    final ActionHook next;

    StandIn(Request request) {
        this.request = request;
        next = Internals.hookOf(request);
    }

    final void install() {
        Internals.setHook(request, this);
    }

    /** The protocol's processor, behind the stand-ins of all valves. */
    static ActionHook connectionOf(Request request) {
        ActionHook hook = Internals.hookOf(request);
        while (hook instanceof StandIn standIn) {
            hook = standIn.next;
        }
        return hook;
    }

    /** Tomcat keeps the hook for the next request, so it has to be put back when this one ends. */
    static void removeAll(Request request) {
        Internals.setHook(request, connectionOf(request));
    }
}
