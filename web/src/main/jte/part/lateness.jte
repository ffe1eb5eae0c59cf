@import dev.daybreak.messages.Language
@import dev.daybreak.messages.PagePhrase
@import dev.daybreak.messages.Phrase
@import dev.daybreak.watch.report.AttributionReport
@import dev.daybreak.watch.report.LatenessTally
@import dev.daybreak.web.chart.Figures
@import dev.daybreak.web.page.Urls
@import java.util.List
@import java.util.Map
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param Phrase title
@param PagePhrase by
@param List<Map.Entry<String, LatenessTally>> rows
@if(!rows.isEmpty())
  <section class="card">
    <h2>${title.in(lang)}</h2>
    @template.part.folded(lang = lang, size = rows.size(), part = (from, to) -> @`@template.part.table(lang = lang, columns = List.of(by, ON_TIME, FAILURES, LATE_BY), rows = @`
      @for(var row : rows.subList(from, to))
        !{var name = row.getKey(); var tally = row.getValue();}
        <tr>
          <td>
            @if(by == DEADLINE)
              <a href="${Urls.deadline(name)}">${name}</a>
            @elseif(by == TASK)
              @template.part.taskLink(name)
            @else
              <span class="words">${name.isEmpty() ? "–" : name}</span>
            @endif
            <div><small>${AttributionReport.reasons(tally).in(lang)}</small></div>
          </td>
          <td>${tally.share().percent()}</td>
          <td>${tally.failures()}</td>
          <td class="whole">${tally.minutes() < 0.5 ? "–" : Figures.minutes(Math.round(tally.minutes() * 60)).in(lang)}</td>
        </tr>
      @endfor
    `)`)
  </section>
@endif
