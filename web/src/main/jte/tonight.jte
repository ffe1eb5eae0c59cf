@import dev.daybreak.web.chart.Chart
@import dev.daybreak.web.chart.Figures
@import dev.daybreak.web.page.Badge
@import dev.daybreak.web.page.PageRequest
@import dev.daybreak.web.page.TonightPage
@import java.util.List
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param TonightPage page
!{var lang = req.language();}
@template.part.frame(req = req, title = page.title(), live = true, content = @`
  @if(page.deadlines() == 0)
    @template.part.addSources(lang, "1. ", page.tasks())
    <section class="card">
      <h2>${FIRST_START_DEADLINES.in(lang)}</h2>
      <pre>${"deadlines:\n  - {name: finance-daily, tasks: [report.publish], due: \"07:30\"}"}</pre>
    </section>
    <section class="card">
      <h2>${FIRST_START_CHANNELS.in(lang)}</h2>
      <pre>${"channels:\n  - {name: ops, type: slack, url: \"${SLACK_WEBHOOK}\"}"}</pre>
      <pre>daybreak test-alert</pre>
    </section>
  @endif
  @for(var row : page.troubled())
    <section class="card toned ${row.card().badge().tone()}">
      <div class="row">@template.part.badge(lang, row.card().badge())<h3>@template.part.occurrenceLink(row.card().occurrence())</h3></div>
      @template.part.forecast(lang, row.card())
      @template.part.marks(lang, row.recent())
      @template.part.answers(req, row.card().answers())
    </section>
  @endfor
  @for(var unanswered : page.unanswered())
    <section class="card toned late">
      <div class="row">@template.part.badge(lang, Badge.of("late", UNANSWERED_PAGE))</div>
      <p class="words">${unanswered.words().in(lang)}</p>
      @template.part.answers(req, unanswered.answers())
    </section>
  @endfor
  @if(!page.calm().isEmpty())
    <section class="card nights"><ul class="list">
      @for(var row : page.calm())
        !{var card = row.card();}
        <li><div class="night">
          <div>
            @template.part.badge(lang, card.badge())
            @template.part.occurrenceLink(card.occurrence())
            @template.part.marks(lang, row.recent())
          </div>
          @template.part.band(lang, card)
          <div class="whole">
            @if(card.estimate() != null)
              <b>@template.part.time(lang, card.clock(), card.estimate().p50(), card.occurrence().due())</b>
              @if(!card.landed())<span class="dim">${MISS_SHARE.in(lang, Figures.percent(card.estimate().miss()))}</span>@endif
            @endif
          </div>
        </div></li>
      @endfor
    </ul></section>
  @endif
  @if(page.deadlines() > page.later().size())
    @template.part.legend(lang, List.of(Chart.LegendItem.of("band", BAND_LEGEND), Chart.LegendItem.of("now", NOW_LINE)))
  @endif
  @if(!page.later().isEmpty())
    <p class="row">
      <span class="dim">${NOT_DUE_SOON.in(lang)}</span>
      @for(var occurrence : page.later())@template.part.occurrenceLink(occurrence)@endfor
    </p>
  @endif
  @if(page.deadlines() > 0 && page.tasks() == 0)
    @template.part.addSources(lang, "", 0)
  @endif
`)
