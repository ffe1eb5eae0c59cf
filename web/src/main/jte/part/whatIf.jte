@import dev.daybreak.core.deadline.Occurrence
@import dev.daybreak.web.chart.Figures
@import dev.daybreak.web.page.PageRequest
@import dev.daybreak.web.page.WhatIfForm
@import java.util.List
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param Occurrence occurrence
@param WhatIfForm form
!{var lang = req.language();}
<section class="card" id="what-if">
  <h2>${WHAT_IF.in(lang)}</h2>
  <form class="row" action="/deadline#what-if">
    <input type="hidden" name="name" value="${occurrence.deadline().name()}">
    <input type="hidden" name="due" value="${occurrence.due()}">
    <label>${TASK.in(lang)}<select name="task">
      @for(var task : form.tasks())<option value="${task}" selected="${task.equals(req.get("task"))}">${task}</option>@endfor
    </select></label>
    <label>${WHAT_IF_TAKES.in(lang)}<input name="takes" value="${req.get("takes")}"></label>
    <button>${CALCULATE.in(lang)}</button>
  </form>
  @template.part.hint(lang, form.problem())
  @if(form.moves() != null)
    <p class="dim">${WHAT_IF_NOTE.in(lang)}</p>
    @template.part.table(lang = lang, columns = List.of(DEADLINE, EXPECTED, WHAT_IF_THEN, CHANCE_OF_A_MISS), rows = @`
      @for(var move : form.moves())
        !{var clock = move.occurrence().deadline().clock();}
        <tr>
          <td>@template.part.occurrenceLink(move.occurrence())</td>
          <td>@template.part.time(lang, clock, move.before().p50(), move.occurrence().due())</td>
          <td>@template.part.time(lang, clock, move.after().p50(), move.occurrence().due())</td>
          <td>${Figures.percent(move.before().miss())} → ${Figures.percent(move.after().miss())}</td>
        </tr>
      @endfor
    `)
  @endif
</section>
