/** A Spring Boot application with Spring Security. */
@NullMarked
package com.example.portal;

import org.jspecify.annotations.NullMarked;
