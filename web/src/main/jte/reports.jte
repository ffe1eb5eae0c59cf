@import dev.daybreak.messages.ReportPhrase
@import dev.daybreak.web.page.Badge
@import dev.daybreak.web.page.PageRequest
@import dev.daybreak.web.page.ReportsPage
@import dev.daybreak.web.page.Urls
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param ReportsPage page
!{var lang = req.language();}
!{var attribution = page.attribution();}
@template.part.frame(req = req, title = REPORTS_TITLE.text(), content = @`
  <section class="card">
    <h2>${ROLL_CALL.in(lang)}</h2>
    @if(page.rollCall().isEmpty())<p class="dim">${ReportPhrase.NONE_DUE_TODAY.in(lang)}</p>@endif
    <ul class="list">
      @for(var report : page.rollCall())
        <li><div class="row spread">
          @template.part.occurrenceLink(report.occurrence())
          <span class="row">@for(var step : report.steps())@template.part.badge(lang, new Badge(step.well() ? "on_track" : "at_risk", step.text()))@endfor</span>
        </div></li>
      @endfor
    </ul>
  </section>
  <form class="row card">
    <label>${FROM.in(lang)}<input type="date" name="from" value="${attribution.first.toString()}"></label>
    <label>${TO.in(lang)}<input type="date" name="to" value="${attribution.last.toString()}"></label>
    <button>${SHOW.in(lang)}</button>
    <a href="${Urls.of("/reports.csv", "from", attribution.first, "to", attribution.last)}">CSV</a>
  </form>
  @template.part.lateness(lang, ReportPhrase.BY_DEADLINE, DEADLINE, page.deadlines())
  @template.part.lateness(lang, ReportPhrase.BY_OWNER, OWNER, ReportsPage.worst(attribution.owners))
  @template.part.lateness(lang, ReportPhrase.BY_TASK, TASK, ReportsPage.worst(attribution.tasks))
`)
