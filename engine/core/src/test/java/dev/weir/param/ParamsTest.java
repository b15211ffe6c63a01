package dev.weir.param;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.weir.body.Post;
import dev.weir.body.Rejection;
import dev.weir.setting.RulesException;
import dev.weir.setting.Yaml;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParamsTest {
    private static final Params PARAMS = read("""
            size: {max: 100}
            page: {min: 10}
            lat: {min: -90, max: 90.5}
            q: {max-length: 3}
            sort: {one-of: [name, price]}
            to: {after: from, max-span: 1month}
            """);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "size=&q=&sort=&from=&to=",
                "size=0&size=100&size=007&size=+5",
                "lat=-90&lat=90.5&lat=.5&lat=45.123&page=99999999999",
                "q=a%0D%0Ab&q=%F0%9F%98%80%C3%A9%C3%A9",
                "sort=name&sort=price",
                "from=2030-01-01&to=2030-02-01",
                "from=2030-01-01&to=2030-01-01",
                "from=2030-01-01T00:00Z&to=2030-02-01T02:00:00.000+02:00"
            })
    void passes(String query) {
        assertThatNoException().isThrownBy(() -> PARAMS.check(new Post(query, "", "").fields()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            size=101                                        | size
            size=1&size=101                                 | size
            SIZE=101                                        | size
            size[]=101                                      | size
            a=1;size=101                                    | size
            size=-1                                         | size
            size=1.000                                      | size
            size=99.5                                       | size
            lat=90.5000000000000000001                      | lat
            size=0x65                                       | size
            size=1e3                                        | size
            size=NaN                                        | size
            size=1,000                                      | size
            size=1+000                                      | size
            size=%D9%A1%D9%A0%D9%A1                         | size
            page=010                                        | page
            lat=-90.1                                       | lat
            q=abcd                                          | q
            q=a+++                                          | q
            sort=Name                                       | sort
            sort=name,price                                 | sort
            from=2030-01-01&to=2030-02-01T00:00:01          | to
            from=2030-01-02&to=2030-01-01                   | to
            from=2030-01-01                                 | to
            from=&to=2030-01-01                             | from
            from=&from=2030-01-01&to=2030-01-01             | from
            from=2030-01-01&from=2020-01-01&to=2030-01-02   | to
            from=2030-02-30&to=2030-03-01                   | from
            from=yesterday&to=2030-03-01                    | from
            """)
    void namesTheParameter(String query, String name) {
        assertRefused(name, new Post(query, "", ""));
    }

    @Test
    void checksBodiesToo() {
        assertRefused("size", new Post("size=1", Post.JSON, "{\"size\":[1,101]}"));
        assertRefused("size", Post.of(Post.JSON, "{\"size\":{\"$gt\":0}}"));
        assertRefused("size", Post.of(Post.FORM, "size=" + "0".repeat(1_000_000)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {}                                | name a parameter
            a: {}                             | give a bound
            a: {maxlength: 1}                 | did you mean 'max-length'
            a: {max: many}                    | expected a number
            a: {min: 2, max: 1}               | lower min or raise max
            a: {max: -1}                      | 0 unless set
            a: {one-of: []}                   | the list is empty
            a: {one-of: [x], max: 1}          | keep one of the two
            a: {after: b}                     | needs 'max-span'
            a: {max-span: 1day}               | needs 'after'
            a: {after: a, max-span: 1day}     | name the other parameter
            a: {after: b, max-span: 0days}    | longer than zero
            a: {after: b, max: 31}            | keep one kind
            """)
    void explainsBoundsThatCannotWork(String yaml, String advice) {
        assertThatExceptionOfType(RulesException.class)
                .isThrownBy(() -> read(yaml))
                .withMessageContainingAll("weir.yaml:1", advice);
    }

    private static Params read(String yaml) {
        return Params.read(Yaml.parse("weir.yaml", yaml, name -> null));
    }

    private static void assertRefused(String name, Post post) {
        assertThatExceptionOfType(Rejection.class)
                .isThrownBy(() -> PARAMS.check(post.fields()))
                .withMessageStartingWith("The parameter '" + name + "' must ")
                .satisfies(e -> assertThat(e.status()).isEqualTo(400));
    }
}
