/** What each page shows. The HTML is in the templates under src/main/jte. */
@NullMarked
package dev.daybreak.web.page;

import org.jspecify.annotations.NullMarked;
