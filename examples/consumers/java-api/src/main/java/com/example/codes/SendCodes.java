package com.example.codes;

import dev.weir.Limiter;
import dev.weir.Result;
import dev.weir.Weir;
import java.nio.file.Path;

/** Pretends to send a code to each phone number among its arguments. */
public final class SendCodes {
    private SendCodes() {}

    public static void main(String[] numbers) {
        try (Weir weir = Weir.load(Path.of("weir.yaml"))) {
            Limiter sms = weir.limiter("sms");
            for (String number : numbers) {
                Result sent = sms.run(number, () -> System.out.println("Sent to " + number));
                if (!sent.allowed()) {
                    System.out.println(
                            number + " must wait " + sent.retryAfter().toMinutes() + " minutes");
                }
            }
        }
    }
}
