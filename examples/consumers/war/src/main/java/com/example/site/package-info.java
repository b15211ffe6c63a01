/** A web application on jakarta.servlet. */
@NullMarked
package com.example.site;

import org.jspecify.annotations.NullMarked;
