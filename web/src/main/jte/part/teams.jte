@import dev.daybreak.web.page.PageRequest
@import dev.daybreak.web.page.Urls
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param String path
!{var lang = req.language(); var teams = req.backend().settings().teams(); var chosen = req.teams().teams();}
@if(!teams.isEmpty())
  <nav class="teams" aria-label="${TEAM.in(lang)}">
    <a href="${Urls.of(path, "team", "all")}" aria-current="${chosen.isEmpty() ? "true" : null}">${ALL_TEAMS.in(lang)}</a>
    @for(var team : teams)
      <a href="${Urls.of(path, "team", team)}" aria-current="${chosen.contains(team) ? "true" : null}">${team}</a>
    @endfor
  </nav>
@endif
