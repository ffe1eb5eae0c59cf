@import dev.daybreak.messages.ReportPhrase
@import dev.daybreak.messages.Text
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
  @template.part.teams(req, "/reports")
  <section class="card">
    <h2>${ROLL_CALL.in(lang)}</h2>
    @if(page.rollCall().isEmpty())<p class="dim">${ReportPhrase.NONE_DUE_TODAY.in(lang)}</p>@endif
    @template.part.folded(lang = lang, size = page.rollCall().size(), part = (from, to) -> @`<ul class="list">
      @for(var report : page.rollCall().subList(from, to))
        <li><div class="row spread">
          @template.part.occurrenceLink(report.occurrence())
          <span class="row">@for(var step : report.steps())@template.part.badge(lang, new Badge(step.well() ? "on_track" : "at_risk", step.text()))@endfor</span>
        </div></li>
      @endfor
    </ul>`)
  </section>
  @if(!page.months().isEmpty())
    <section class="card" id="targets">
      <h2>${ON_TIME_BY_MONTH.in(lang)}</h2>
      @template.part.folded(lang = lang, size = page.deadlines().size(), part = (from, to) -> @`<div class="scroll" tabindex="0"><table>
        <thead><tr><th scope="col">${DEADLINE.in(lang)}</th><th scope="col">${TARGET.in(lang)}</th>@for(var month : page.months())<th scope="col" class="whole">${month.toString()}</th>@endfor</tr></thead>
        <tbody>
          @for(var deadline : page.deadlines().subList(from, to))
            <tr>
              <td><a href="${Urls.deadline(deadline.name())}">${deadline.name()}</a></td>
              <td>${deadline.info().target() > 0 ? Text.number(100 * deadline.info().target()) + "%" : "–"}</td>
              @for(var month : page.months())<td>@template.part.share(lang, page.record().in(month, deadline), deadline.info().target())</td>@endfor
            </tr>
          @endfor
        </tbody>
      </table></div>`)
    </section>
  @endif
  <section class="card" id="dates">
    <form class="row" action="/reports#dates">
      <input type="hidden" name="team" value="${req.get("team")}">
      <label>${FROM.in(lang)}<input type="date" name="from" value="${attribution == null ? req.get("from") : attribution.first.toString()}"></label>
      <label>${TO.in(lang)}<input type="date" name="to" value="${attribution == null ? req.get("to") : attribution.last.toString()}"></label>
      <button>${SHOW.in(lang)}</button>
      <button formaction="/reports.csv#dates">CSV</button>
    </form>
    @template.part.hint(lang, page.problem())
  </section>
  @if(attribution != null)
    @template.part.lateness(lang, ReportPhrase.BY_DEADLINE, DEADLINE, ReportsPage.worst(attribution.deadlines, true))
    @template.part.lateness(lang, ReportPhrase.BY_OWNER, OWNER, ReportsPage.worst(attribution.owners, false))
    @template.part.lateness(lang, ReportPhrase.BY_TASK, TASK, ReportsPage.worst(attribution.tasks, false))
  @endif
`)
