package dev.weir.consumers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import org.junit.jupiter.api.Test;

class JavaApiIT {

    @Test
    void limitsEachNumberAndEnds() throws Exception {
        String classPath = "target/codes.jar" + File.pathSeparator + "target/dependency/*";
        try (Program codes =
                new Program("java-api", "-cp", classPath, "com.example.codes.SendCodes", "100", "100", "100", "200")) {
            codes.awaitSuccess();
            assertThat(codes.output())
                    .containsPattern("Sent to 100\\RSent to 100\\R100 must wait \\d+ minutes\\RSent to 200\\R");
        }
    }
}
