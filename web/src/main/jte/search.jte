@import dev.daybreak.web.page.PageRequest
@import dev.daybreak.web.page.SearchPage
@import dev.daybreak.web.page.Urls
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param SearchPage page
!{var lang = req.language();}
@template.part.frame(req = req, title = SEARCH_TITLE.text(req.get("q")), content = @`
  <section class="card">
    <p class="dim">${page.tasksFound() > page.tasks().size() ? FIRST_OF_MANY.in(lang, page.tasks().size(), page.tasksFound()) : TASKS_FOUND.in(lang, page.tasksFound())}</p>
    <ul class="list">
      @for(var name : page.deadlines())
        <li><div class="row spread"><a href="${Urls.deadline(name)}">${name}</a><span class="dim">${DEADLINE.in(lang)}</span></div></li>
      @endfor
      @for(var row : page.tasks())
        <li><div class="pair"><span>@template.part.taskLink(row.task().name()) <small>${row.task().owner()}</small></span>@template.part.taskState(lang, row)</div></li>
      @endfor
    </ul>
  </section>
`)
