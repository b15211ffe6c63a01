package dev.weir.servertests;

import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;

class ValveOnTomcat9IT extends ValveContract {

    @Override
    protected Server install(String rules) throws Exception {
        return new Tomcat("9").withValve("Engine", rules);
    }
}
