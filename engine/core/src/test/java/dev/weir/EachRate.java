package dev.weir;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.provider.FieldSource;

/** Runs a parameterized test for each algorithm that a rule can name. */
@Retention(RetentionPolicy.RUNTIME)
@FieldSource("dev.weir.algorithm.Algorithm#RATES")
public @interface EachRate {}
