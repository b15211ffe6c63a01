package dev.weir.servertests;

import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;

class ValveOnTomcat11IT extends ValveContract {

    /** Without {@code max-waiting}, so that the cap comes from the connector. */
    @Override
    protected Server install(String rules) throws Exception {
        return new Tomcat("11").withValve("Engine", rules.replace("max-waiting: " + MAX_WAITING, ""));
    }

    @Override
    public int seats() {
        return Tomcat.WORKERS / 4;
    }
}
