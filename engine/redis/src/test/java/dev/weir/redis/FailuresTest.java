package dev.weir.redis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.setting.RulesException;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.redisson.client.RedisException;

/** The errors of Redis 6.2, which the other tests meet only when they are run on it. */
class FailuresTest {
    private final Failures failures = new Failures(Optional.empty(), Optional.empty());

    @Test
    void aMissingPermissionInAScriptIsAMistake() {
        assertThat(failures.ofConnecting(inScript("The user executing the script can't run this command")))
                .isInstanceOf(RulesException.class)
                .hasMessageContaining("lacks a permission");
    }

    @Test
    void soIsOneThatAScriptPassesOn() {
        RuntimeException failure = failures.of(new RedisException(
                "ERR the cache needs +get, but @user_script: 11: The user executing the script can't run this"));

        assertThat(failures.ofConnecting(failure)).hasMessageContainingAll("lacks a permission", "+get,");
    }

    @Test
    void keepsTheCauseAndDropsTheCommand() {
        assertThat(inScript("-OOM command not allowed when used memory > 'maxmemory'."))
                .hasMessageStartingWith("ERR OOM command not allowed")
                .hasMessageNotContaining("EVAL");
    }

    private RuntimeException inScript(String cause) {
        return failures.of(new RedisException("ERR Error running script (call to f_a7f30a77): @user_script:13: "
                + "@user_script: 13: " + cause + ". channel: [id: 0x1] command: (EVAL), params: [a]"));
    }
}
