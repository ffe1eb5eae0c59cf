@import dev.daybreak.messages.Language
@import dev.daybreak.messages.Text
@import dev.daybreak.core.time.TimeText
@import dev.daybreak.web.page.StatusPages
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param StatusPages.StatusSheet sheet
@template.part.document(lang = lang, title = Text.plain(sheet.settings().name()), standalone = true, refreshMillis = 30_000, content = @`
  <main>
    <h1>${sheet.settings().name()}</h1>
    <p class="dim">${AS_OF.in(lang, TimeText.dated(sheet.clock(), sheet.at()))} · ${TIMES_IN.in(lang, sheet.clock().zone())}</p>
    @for(var row : sheet.rows())
      !{var deadline = row.occurrence().deadline();}
      <section class="card toned ${row.badge().tone()}">
        <div class="row spread"><h3>${deadline.name()}</h3>@template.part.badge(lang, row.badge())</div>
        <dl>
          @if(row.occurrence().unwatchable().isEmpty())
            <div><dt>${DUE.in(lang)}</dt><dd>@template.part.time(lang, deadline.clock(), row.occurrence().due(), sheet.at()) ${deadline.zone().equals(sheet.clock().zone()) ? "" : deadline.zone().getId()}</dd></div>
          @endif
          <div><dt>${ON_TIME_IN_DAYS.in(lang, StatusPages.RECORD_DAYS)}</dt><dd>@template.part.share(lang, row.record(), deadline.info().target())</dd></div>
          @if(deadline.info().target() > 0)<div><dt>${TARGET.in(lang)}</dt><dd>${Text.number(100 * deadline.info().target())}%</dd></div>@endif
        </dl>
      </section>
    @endfor
  </main>
`)
