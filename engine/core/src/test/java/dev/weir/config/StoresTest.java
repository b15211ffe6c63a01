package dev.weir.config;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Weir;
import dev.weir.setting.RulesException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoresTest {
    private static final String LIMITERS = "\nlimiters: {a: {limit: 1/s}}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://:hunter2@localhost             | add the Maven artifact dev.weir:weir-redis
            {hazelcast: {members: [localhost]}}    | add the Maven artifact dev.weir:weir-hazelcast
            mysql://root:hunter2@localhost         | unknown store
            {reddis: localhost}                    | did you mean 'redis'?
            {timeout: 1s}                          | exactly one of memory, redis, hazelcast
            {redis: a, hazelcast: b}               | exactly one of memory, redis, hazelcast
            {memory: {max-size: 1MB}, timeout: 1s} | only a shared store has a timeout
            """)
    void namesTheMistakeButNotThePassword(String store, String cause) {
        assertThatThrownBy(() -> Weir.parse("store: " + store + LIMITERS))
                .isInstanceOf(RulesException.class)
                .hasMessageStartingWith("rules:1: store")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void neverIgnoresAClientThatWasHandedIn() {
        Weir.Builder builder = Weir.builder().storeClient("text");
        assertThatThrownBy(() -> builder.parse(LIMITERS)).hasMessageContaining("no store can use a java.lang.String");
        assertThatThrownBy(() -> builder.parse("store: memory" + LIMITERS))
                .hasMessageContaining("the memory store can't use");
    }
}
