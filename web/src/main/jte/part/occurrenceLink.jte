@import dev.daybreak.core.deadline.Occurrence
@import dev.daybreak.web.page.Urls
@param Occurrence occurrence
<a href="${Urls.of(occurrence)}">${occurrence.deadline().name()}</a>
