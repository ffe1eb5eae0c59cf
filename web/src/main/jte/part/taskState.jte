@import dev.daybreak.messages.Language
@import dev.daybreak.web.page.TaskRow
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param TaskRow row
@if(row.badge() == null)
  <span class="dim whole">${NO_RUNS.in(lang)}</span>
@else
  <span class="whole">@template.part.badge(lang, row.badge()) <small>${row.cycle()}</small></span>
@endif
