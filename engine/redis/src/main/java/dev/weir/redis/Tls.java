package dev.weir.redis;

import dev.weir.setting.Block;
import dev.weir.setting.Setting;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.TrustManagerFactory;
import org.redisson.config.Config;
import org.redisson.config.SslVerificationMode;

/** The {@code tls:} block: whom to trust other than the JVM's authorities, and a certificate to show. */
record Tls(Optional<TrustManagerFactory> trust, Optional<KeyManagerFactory> identity) {
    static final Tls USUAL = new Tls(Optional.empty(), Optional.empty());

    static Tls read(Setting setting) {
        Block tls = setting.block("ca", "keystore", "keystore-password");
        if (tls.get("keystore").isEmpty()) {
            tls.forbid("keystore-password", "there is no 'keystore' to open with it");
        }
        char[] password = tls.get("keystore-password")
                .map(Setting::textOrEmpty)
                .orElse("")
                .toCharArray();
        return new Tls(
                tls.get("ca").map(file -> load(file, "certificates in PEM form", Tls::trust)),
                tls.get("keystore").map(file -> load(file, "a PKCS #12 keystore", in -> identity(in, password))));
    }

    void applyTo(Config config) {
        config.setSslVerificationMode(SslVerificationMode.STRICT);
        trust.ifPresent(config::setSslTrustManagerFactory);
        identity.ifPresent(config::setSslKeyManagerFactory);
    }

    private static TrustManagerFactory trust(InputStream in) throws IOException, GeneralSecurityException {
        KeyStore authorities = KeyStore.getInstance("PKCS12");
        authorities.load(null, null);
        for (Certificate certificate : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
            authorities.setCertificateEntry("ca" + authorities.size(), certificate);
        }
        if (authorities.size() == 0) {
            throw new IOException("there are none");
        }
        TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        factory.init(authorities);
        return factory;
    }

    private static KeyManagerFactory identity(InputStream in, char[] password)
            throws IOException, GeneralSecurityException {
        KeyStore keys = KeyStore.getInstance("PKCS12");
        keys.load(in, password);
        KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        factory.init(keys, password);
        return factory;
    }

    private static <T> T load(Setting file, String expected, Loader<T> loader) {
        try (InputStream in = Files.newInputStream(Path.of(file.text()))) {
            return loader.load(in);
        } catch (IOException | GeneralSecurityException | InvalidPathException e) {
            throw file.error("can't read " + expected + " from " + file.text() + ": " + e);
        }
    }

    private interface Loader<T> {
        T load(InputStream in) throws IOException, GeneralSecurityException;
    }
}
