package dev.weir.servertests;

import dev.weir.servertests.contract.BeforeAuthentication;
import dev.weir.servertests.contract.Contract;
import dev.weir.servertests.contract.FormLogins;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Server;

class ModuleOnJetty121Ee10IT extends Contract implements BeforeAuthentication, FormLogins {

    @Override
    protected Server install(String rules) throws Exception {
        return new Jetty("12.1", "ee10").withModule(rules);
    }
}
