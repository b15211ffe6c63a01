package dev.weir.key;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.security.SecureRandom;

/** Hashes keys with a random member of a universal family, so that nobody can choose keys that collide. */
public final class KeyHasher {
    private final Hasher64 hasher;
    private final long kindSalt;

    public KeyHasher() {
        SecureRandom random = new SecureRandom();
        hasher = Hashing.polymurHash2_0(random.nextLong(), random.nextLong(), random.nextLong());
        kindSalt = random.nextLong() | 1;
    }

    public long hash(Key key) {
        long hash = hash(key.kind(), key.value());
        return key.next() == null ? hash : hasher.hashLongLongToLong(hash, hash(key.next()));
    }

    /** That of a key of one part. */
    public long hash(Key.Kind kind, String value) {
        return hasher.hashCharsToLong(value) + kind.label().hashCode() * kindSalt;
    }
}
