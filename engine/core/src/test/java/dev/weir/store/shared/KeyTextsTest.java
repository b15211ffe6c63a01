package dev.weir.store.shared;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weir.key.Key;
import dev.weir.key.KeyText;
import java.util.List;
import org.junit.jupiter.api.Test;

class KeyTextsTest {

    @Test
    void neverGivesAKeyTheTextOfAnother() {
        KeyText plain = new KeyText("secret");
        KeyTexts texts = new KeyTexts(plain);
        // These labels have the same hash code.
        List<Key.Kind> kinds = List.of(new Key.Kind("query:Aa", true), new Key.Kind("query:BB", true), Key.Kind.USER);
        for (int i = 0; i < 5000; i++) {
            for (Key.Kind kind : kinds) {
                Key key = new Key(kind, "value" + i);
                assertThat(texts.of(key)).isEqualTo(texts.of(key)).isEqualTo(plain.of(key));
            }
        }
    }
}
