@import dev.daybreak.web.page.MetricsPage
@import dev.daybreak.web.page.PageRequest
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param MetricsPage page
!{var lang = req.language();}
@template.part.frame(req = req, title = METRICS.text(), content = @`
  @if(page.chart() != null)
    <section class="card">
      <h2>${page.title().in(lang)}</h2>
      <form class="row">
        <label>${METRIC.in(lang)}<input name="metric" value="${req.get("metric")}"></label>
        <label>${HOSTS.in(lang)}<input name="host" value="${req.get("host")}"></label>
        <label>${OVER.in(lang)}<select name="from">
          @for(var span : MetricsPage.SPANS)<option selected="${span.equals(req.get("from"))}">${span}</option>@endfor
        </select></label>
        <button>${PLOT.in(lang)}</button>
      </form>
      <div class="apart">@template.part.series(lang, page.chart())</div>
    </section>
  @endif
  <section class="card">
    <form class="row"><label>${METRIC_SEARCH.in(lang)}<input name="find" value="${req.get("find")}"></label><button>${FIND.in(lang)}</button></form>
    @if(page.names().isEmpty())<p class="dim">${NO_SUCH_METRIC.in(lang)}</p>@endif
    <ul class="list">
      @for(var name : page.names())<li><a href="${MetricsPage.url(name, req.get("find"))}">${name}</a></li>@endfor
    </ul>
  </section>
`)
