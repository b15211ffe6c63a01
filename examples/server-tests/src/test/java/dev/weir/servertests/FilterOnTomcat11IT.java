package dev.weir.servertests;

import dev.weir.servertests.contract.ApplicationUsers;
import dev.weir.servertests.contract.BlockedThreads;
import dev.weir.servertests.contract.BlockingReads;
import dev.weir.servertests.contract.Contract;
import dev.weir.servertests.contract.WelcomeFiles;
import dev.weir.servertests.harness.Server;
import dev.weir.servertests.harness.Tomcat;
import org.junit.jupiter.api.Test;

class FilterOnTomcat11IT extends Contract implements ApplicationUsers, BlockedThreads, BlockingReads, WelcomeFiles {

    @Override
    protected Server install(String rules) throws Exception {
        return new Tomcat("11").withFilter(rules);
    }

    @Test
    void aRuleOnTheContainersLoginStopsTheStart() throws Exception {
        assertRefusesToServe("""
                trusted-proxies: none
                rules:
                  members-door: {match: POST /j_security_check, login: {account: "field:j_username"}}
                """, "members-door.*(?i:valve)");
    }
}
