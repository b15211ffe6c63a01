package dev.weir.servertests.harness;

/**
 * Tells how many of a client's requests Weir has taken in, though they wait and the application hasn't seen them. It
 * needs a rule of {@code 100000/h} by address that matches both those requests and {@link #PATH}.
 */
public final class Arrivals {
    public static final String PATH = "/probe/arrivals";

    private final Client client;
    private int asked;

    public Arrivals(Client client) {
        this.client = client;
    }

    public void await(int count) throws Exception {
        Await.until(count + " requests have arrived", () -> {
            asked++;
            return 100_000 - Integer.parseInt(client.get(PATH).remaining()) - asked >= count;
        });
    }
}
