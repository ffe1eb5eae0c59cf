@import dev.daybreak.core.plan.RunPhase
@import dev.daybreak.messages.Language
@import dev.daybreak.web.chart.Chart
@import dev.daybreak.web.chart.Figures
@import dev.daybreak.web.chart.PathChart
@import dev.daybreak.web.page.Badge
@import java.util.List
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param PathChart path
<section class="card">
  <h2>${CRITICAL_PATH.in(lang)}</h2>
  @template.part.legend(lang, List.of(Chart.LegendItem.of("usual", LEGEND_USUAL), Chart.LegendItem.of("mark", LEGEND_ACTUAL), Chart.LegendItem.of("expected", LEGEND_FORECAST), Chart.LegendItem.of("now", NOW_LINE), Chart.LegendItem.of("due", DUE_LINE)))
  <div class="gantt dim"><span>${TASK.in(lang)}</span>@template.part.chart(lang, path.axis())<span>${RUNS.in(lang)}</span><span>${LOST.in(lang)}</span></div>
  @for(var step : path.rows())
    <div class="gantt">
      <span>
        @template.part.taskLink(step.run().task())
        @if(step.phase() == RunPhase.STOPPED)@template.part.badge(lang, Badge.of("bad", STOPPED))@endif
      </span>
      @template.part.chart(lang, path.bars(step))
      <span class="${step.phase() == RunPhase.FINISHED ? "whole" : "whole dim"}">${path.clock().clock(step.start())}–${path.clock().clock(step.end())}</span>
      @if(path.isCostly(step))
        <b class="whole">${Figures.signed(step.lost()).in(lang)}</b>
      @else
        <span class="whole dim">${Figures.signed(step.lost()).in(lang)}</span>
      @endif
    </div>
  @endfor
  @if(path.rows().size() < path.steps())
    <p class="dim">${SOME_STEPS_SHOWN.in(lang, path.steps())}</p>
  @endif
</section>
