/** What a comparison has measured, judged against the targets, as JSON, HTML and Markdown. */
@NullMarked
package dev.weir.jmh.report;

import org.jspecify.annotations.NullMarked;
