@import dev.daybreak.messages.Language
@import dev.daybreak.web.chart.SeriesChart
@import java.util.List
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param SeriesChart series
@param boolean withFigures = false
<p class="dim">${series.span().in(lang)}</p>
@if(series.chart() == null)
  <p class="dim">${NO_SAMPLES.in(lang)}</p>
@else
  @template.part.chart(lang, series.chart())
  @template.part.legend(lang, series.legend())
  @if(withFigures)
    @template.part.table(lang = lang, columns = List.of(SERIES, LAST_POINT, ITS_MEAN, LEAST, MOST), rows = @`
      @for(var row : series.rows())
        <tr><td><span class="words wide">${row.name().in(lang)}</span></td><td class="whole">${row.last().in(lang)}</td><td>${row.latest()}</td><td>${row.least()}</td><td>${row.most()}</td></tr>
      @endfor
    `)
  @endif
  @if(series.found() > series.rows().size())
    <p class="dim">${HIGHEST_SERIES.in(lang, series.rows().size(), series.found())}</p>
  @endif
@endif
