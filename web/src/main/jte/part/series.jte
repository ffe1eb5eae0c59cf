@import dev.daybreak.messages.Language
@import dev.daybreak.web.chart.SeriesChart
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param SeriesChart series
@if(series.chart() == null)
  <p class="dim">${NO_SAMPLES.in(lang)}</p>
@else
  @template.part.chart(lang, series.chart())
  @template.part.legend(lang, series.legend())
  @if(series.found() > series.shown())
    <p class="dim">${HIGHEST_SERIES.in(lang, series.shown(), series.found())}</p>
  @endif
@endif
