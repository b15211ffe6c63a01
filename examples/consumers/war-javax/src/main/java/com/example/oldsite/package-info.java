/** A web application on javax.servlet. */
@NullMarked
package com.example.oldsite;

import org.jspecify.annotations.NullMarked;
