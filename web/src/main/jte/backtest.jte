@import dev.daybreak.core.settings.Policy
@import dev.daybreak.core.time.TimeText
@import dev.daybreak.core.time.WallClock
@import dev.daybreak.messages.Language
@import dev.daybreak.watch.backtest.Backtest
@import dev.daybreak.watch.scorecard.Scorecard
@import java.util.List
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param Backtest.BacktestResult result
@param Policy listed
@param WallClock clock
@template.part.document(lang = lang, title = BACKTEST.text(), standalone = true, content = @`
  <main>
    <h1>${BACKTEST_HEADING.in(lang)}</h1>
    <p class="dim">${BACKTEST_SPAN.in(lang, TimeText.dated(clock, result.from()), TimeText.dated(clock, result.until()), clock.zone())}</p>
    <section class="card">
      @template.part.table(lang = lang, columns = List.of(FIGURE, POLICY_FORECAST, POLICY_CLASSIC), rows = @`
        @for(var figure : Scorecard.FIGURES)
          <tr>
            <td>${figure.name().in(lang)}</td>
            <td><b>${figure.value().apply(result.scorecards().get(Policy.FORECAST))}</b></td>
            <td>${figure.value().apply(result.scorecards().get(Policy.CLASSIC))}</td>
          </tr>
        @endfor
      `)
      <p class="dim">${BACKTEST_NOTE.in(lang)}</p>
    </section>
    <h2>${(listed == Policy.FORECAST ? POLICY_FORECAST : POLICY_CLASSIC).in(lang)}</h2>
    @template.part.calls(lang, result.scorecards().get(listed), clock, false)
  </main>
`)
