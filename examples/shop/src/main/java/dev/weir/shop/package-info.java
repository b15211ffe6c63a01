/** A small shop with the routes that get abused. None of its code knows of Weir: see WEB-INF/web.xml and weir.yaml. */
@NullMarked
package dev.weir.shop;

import org.jspecify.annotations.NullMarked;
