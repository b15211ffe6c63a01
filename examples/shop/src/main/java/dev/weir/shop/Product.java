package dev.weir.shop;

import java.util.List;
import java.util.Locale;

record Product(int id, String name, int cents) {
    static final List<Product> ALL = List.of(
            new Product(1, "Green tea", 450),
            new Product(2, "Black tea", 420),
            new Product(3, "Teapot", 2900),
            new Product(4, "Coffee beans", 1150),
            new Product(5, "Coffee grinder", 4800),
            new Product(6, "Stoneware mug", 1400));

    String price() {
        return String.format(Locale.ROOT, "%d.%02d", cents / 100, cents % 100);
    }
}
