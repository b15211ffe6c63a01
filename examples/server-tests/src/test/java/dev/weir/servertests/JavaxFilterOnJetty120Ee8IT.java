package dev.weir.servertests;

import dev.weir.servertests.contract.ApplicationUsers;
import dev.weir.servertests.contract.BlockedThreads;
import dev.weir.servertests.contract.BlockingReads;
import dev.weir.servertests.contract.Contract;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Server;

class JavaxFilterOnJetty120Ee8IT extends Contract implements ApplicationUsers, BlockedThreads, BlockingReads {

    @Override
    protected Server install(String rules) throws Exception {
        return new Jetty("12.0", "ee8").withFilter(rules);
    }
}
