/** A program that limits its text messages. */
@NullMarked
package com.example.codes;

import org.jspecify.annotations.NullMarked;
