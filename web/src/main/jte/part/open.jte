@import dev.daybreak.messages.CommonPhrase
@import dev.daybreak.watch.port.channel.Button
@import dev.daybreak.watch.port.store.Hold
@import dev.daybreak.web.page.Badge
@import dev.daybreak.web.page.IncidentCard
@import dev.daybreak.web.page.PageRequest
@import dev.daybreak.web.page.Urls
@import java.util.List
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param List<Hold> holds
@param List<IncidentCard> cards
!{var lang = req.language();}
@for(var hold : holds)
  <section class="card toned held">
    <div class="row">
      @template.part.badge(lang, Badge.of("held", APPROVAL))
      <h3><a href="${Urls.incident(hold.incident())}">${hold.name()}</a></h3>
      <span class="dim">@template.part.time(lang, req.clock(), hold.since(), req.now())</span>
    </div>
    <p class="words"><b>${hold.summary()}</b></p>
    <dl>
      <div><dt>${TASK.in(lang)}</dt><dd>@template.part.taskLink(hold.run().task())</dd></div>
      <div><dt>${CYCLE.in(lang)}</dt><dd>${hold.run().cycle().text(req.clock())}</dd></div>
      <div><dt>${HOLD_WAITING.in(lang)}</dt><dd>${String.join(", ", req.backend().holds().deadlines(hold))}</dd></div>
    </dl>
    @template.part.buttons(req, Button.decide(hold.id()))
  </section>
@endfor
@for(var card : cards)
  <section class="card toned ${card.badge().tone()}">
    <div class="row">
      @template.part.badge(lang, card.badge())
      <h3><a href="${Urls.incident(card.id())}">${card.id()}</a></h3>
      <span class="dim">@template.part.time(lang, req.clock(), card.openedAt(), req.now())</span>
      @if(card.latest() != null && card.latest().culprit() != null)@template.part.taskLink(card.latest().culprit().task())@endif
    </div>
    @if(card.latest() != null)<p class="words">${card.latest().words().in(lang)}</p>@endif
    @for(var route : card.routes())
      @for(var forecast : route.forecasts())
        <p>
          @template.part.badge(lang, Badge.of(forecast))
          @template.part.occurrenceLink(forecast.occurrence())
          ${forecast.why().isEmpty() ? "" : CommonPhrase.SENTENCE.in(lang, forecast.why())}
        </p>
      @endfor
      @if(route.notShown() > 0)<p class="dim">${CommonPhrase.AND_MORE.in(lang, route.notShown())}</p>@endif
      @template.part.answers(req, route.answers())
    @endfor
  </section>
@endfor
