package dev.weir.servertests;

import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;

class ValveOnTomcat10IT extends ValveContract {

    @Override
    protected Server install(String rules) throws Exception {
        return new Tomcat("10.1").withValve("Host", rules);
    }
}
