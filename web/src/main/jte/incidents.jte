@import dev.daybreak.messages.CommonPhrase
@import dev.daybreak.web.page.Badge
@import dev.daybreak.web.page.IncidentListPage
@import dev.daybreak.web.page.PageRequest
@import dev.daybreak.web.page.Urls
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param IncidentListPage page
!{var lang = req.language();}
@template.part.frame(req = req, title = INCIDENTS_TITLE.text(), live = true, content = @`
  @if(page.holds().isEmpty() && page.cards().isEmpty())
    <p class="card">@template.part.badge(lang, Badge.of("good", NOTHING_OPEN))</p>
  @endif
  @template.part.open(req, page.holds(), page.cards())
  @if(page.notShown() > 0)<p class="dim">${CommonPhrase.AND_MORE.in(lang, page.notShown())}</p>@endif
  @if(!page.earlier().isEmpty())
    <section class="card">
      <h2>${EARLIER.in(lang)}</h2>
      <ul class="list">
        @for(var event : page.earlier())
          <li>
            <div class="row">
              <b>@template.part.time(lang, req.clock(), event.at(), req.now())</b>
              @template.part.badge(lang, req.badge(event))
              <a href="${Urls.incident(event.incident())}">${event.incident()}</a>
            </div>
            <div class="words">${event.words().in(lang)}</div>
          </li>
        @endfor
      </ul>
    </section>
  @endif
`)
