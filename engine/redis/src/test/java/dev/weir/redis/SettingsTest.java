package dev.weir.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weir.Weir;
import dev.weir.setting.RulesException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** None of these gets as far as a connection. */
class SettingsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            redis://:hunter2@                                           | expected one address
            redis://:hunter2@localhost:99999                            | a port is from 1
            redis://:hunter2@localhost/zero                             | expected one address
            redis://:hunter2%@localhost                                 | as %25
            reddis://:hunter2@localhost                                 | unknown store
            {redis: 'http://:hunter2@localhost'}                        | expected one address
            {redis: {}}                                                 | exactly one of url, sentinel, cluster
            {redis: {url: localhost, cluster: [localhost]}}             | exactly one of url, sentinel, cluster
            {redis: {url: localhost, pasword: hunter2}}                 | did you mean 'password'?
            {redis: {url: 'redis://:hunter2@localhost', password: x}}   | the password is given twice
            {redis: {url: localhost, username: weir}}                   | a username needs a password
            {redis: {url: localhost, prefix: 'a{b}'}}                   | a prefix is up to 64
            {redis: {cluster: []}}                                      | the list is empty
            {redis: {cluster: [localhost], database: 2}}                | only database 0
            {redis: {cluster: ['rediss://localhost', localhost]}}       | every address begins with rediss://
            {redis: {sentinel: {nodes: [localhost]}}}                   | 'master' is missing
            {redis: {url: 'redis://localhost', tls: {}}}                | every address begins with rediss://
            {redis: {url: localhost, tls: {ca: missing.pem}}}           | can't read certificates in PEM form
            {redis: {url: localhost, tls: {ca: pom.xml}}}               | can't read certificates in PEM form
            {redis: {url: localhost, tls: {keystore: pom.xml, keystore-password: hunter2}}} | can't read a PKCS #12
            {redis: {url: localhost, tls: {keystore-password: hunter2}}} | no 'keystore'
            """)
    void namesTheMistakeButNotThePassword(String store, String cause) {
        assertThatThrownBy(() -> Weir.parse("store: " + store + "\nlimiters: {a: {limit: 1/s}}"))
                .isInstanceOf(RulesException.class)
                .hasMessageStartingWith("rules:1: store")
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void readsUrls() {
        assertThat(RedisUrl.parse("REDISS://ann:p%40ss+w/rd@[::1]:7000/3", false, 6379))
                .isEqualTo(new RedisUrl(true, "ann", "p@ss+w/rd", "[::1]", 7000, 3));
        assertThat(RedisUrl.parse("redis://secret@my_redis/", true, 6379))
                .isEqualTo(new RedisUrl(false, null, "secret", "my_redis", 6379, null))
                .hasToString("redis://my_redis:6379");
        assertThat(RedisUrl.parse("watcher", true, 26_379)).hasToString("rediss://watcher:26379");
    }

    @ParameterizedTest
    @CsvSource({"5.0.14, true", "6.0.9, true", "6.2.0, false", "7.2.4, false", "10.0.0, false"})
    void knowsWhichVersionsAreTooOld(String version, boolean old) {
        assertThat(new ServerInfo("redis_version:" + version + "\r\n").isTooOld())
                .isEqualTo(old);
    }
}
