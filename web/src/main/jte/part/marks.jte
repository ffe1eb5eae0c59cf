@import dev.daybreak.messages.Language
@import dev.daybreak.web.page.OccurrenceMark
@import java.util.List
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param List<OccurrenceMark> marks
@if(!marks.isEmpty())
  <div class="strip" role="group" aria-label="${RECENT_OCCURRENCES.in(lang)}">
    @for(var mark : marks)
      <a href="${mark.url()}" title="${mark.words().in(lang)}" aria-label="${mark.words().in(lang)}"><span class="${mark.style()}">${mark.sign()}</span></a>
    @endfor
  </div>
@endif
