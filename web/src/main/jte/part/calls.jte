@import dev.daybreak.core.time.WallClock
@import dev.daybreak.messages.Language
@import dev.daybreak.watch.scorecard.Scorecard
@import dev.daybreak.web.page.Badge
@import java.util.List
@import static dev.daybreak.core.time.Times.NONE
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param Scorecard card
@param WallClock clock
@param boolean linked
<section class="card">
  <h2>${CALLS.in(lang)}</h2>
  @if(card.calls().isEmpty())<p class="dim">${NONE_AT_ALL.in(lang)}</p>@endif
  <ul class="list">
    @for(var call : card.calls())
      <li>
        <div class="row">
          <b>@template.part.time(lang, clock, call.page().at(), 0)</b>
          @template.part.badge(lang, Badge.of(call))
          @for(var one : call.outcomes())
            <span>@if(linked)@template.part.occurrenceLink(one.occurrence())@else${one.occurrence().deadline().name()}@endif</span>
          @endfor
        </div>
        <div class="dim words">${call.page().words().in(lang)}</div>
      </li>
    @endfor
  </ul>
</section>
<section class="card">
  <h2>${UNWARNED.in(lang)}</h2>
  @if(card.unwarned().isEmpty())
    <p class="dim">${NONE_AT_ALL.in(lang)}</p>
  @else
    @template.part.table(lang = lang, columns = List.of(DUE, DEADLINE, OUTCOME, CALLED), rows = @`
      @for(var one : card.unwarned())
        !{var occurrence = one.outcome().occurrence();}
        <tr>
          <td>@template.part.time(lang, clock, occurrence.due(), 0)</td>
          <td>@if(linked)@template.part.occurrenceLink(occurrence)@else${occurrence.deadline().name()}@endif</td>
          <td>${one.outcome().lateness().in(lang)}</td>
          <td>@if(one.pagedAt() == NONE)${NEVER_CALLED.in(lang)}@else@template.part.time(lang, clock, one.pagedAt(), occurrence.due())@endif</td>
        </tr>
      @endfor
    `)
  @endif
</section>
