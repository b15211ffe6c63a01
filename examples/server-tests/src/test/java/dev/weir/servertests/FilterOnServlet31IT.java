package dev.weir.servertests;

import dev.weir.servertests.contract.ApplicationUsers;
import dev.weir.servertests.contract.BlockedThreads;
import dev.weir.servertests.contract.BlockingReads;
import dev.weir.servertests.contract.Contract;
import dev.weir.servertests.contract.WelcomeFiles;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;

/** The oldest servlet API that the javax filter supports. */
class FilterOnServlet31IT extends Contract implements ApplicationUsers, BlockedThreads, BlockingReads, WelcomeFiles {

    @Override
    protected Server install(String rules) throws Exception {
        return new Tomcat("8.5").withFilter(rules);
    }
}
