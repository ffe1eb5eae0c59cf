@import dev.daybreak.web.page.AnswerPanel
@import dev.daybreak.web.page.PageRequest
@import dev.daybreak.web.page.Urls
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param AnswerPanel panel
!{var lang = req.language();}
@if(panel != null)
  @if(!panel.holdSummary().isEmpty())
    <p class="words"><b>${panel.holdSummary()}</b></p>
  @endif
  <div class="row spread">
    @template.part.buttons(req, panel.buttons())
    <span class="row">
      <span class="dim">${panel.state().in(lang)}</span>
      @if(!panel.incident().isEmpty())
        <a href="${Urls.incident(panel.incident())}">${TIMELINE.in(lang)}</a>
      @endif
    </span>
  </div>
@endif
