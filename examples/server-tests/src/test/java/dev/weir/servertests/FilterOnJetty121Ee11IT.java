package dev.weir.servertests;

import dev.weir.servertests.contract.ApplicationUsers;
import dev.weir.servertests.contract.BlockedThreads;
import dev.weir.servertests.contract.BlockingReads;
import dev.weir.servertests.contract.Contract;
import dev.weir.servertests.harness.Jetty;
import dev.weir.servertests.harness.Server;

class FilterOnJetty121Ee11IT extends Contract implements ApplicationUsers, BlockedThreads, BlockingReads {

    @Override
    protected Server install(String rules) throws Exception {
        return new Jetty("12.1", "ee11").withFilter(rules);
    }
}
