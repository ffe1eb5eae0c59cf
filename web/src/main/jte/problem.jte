@import dev.daybreak.messages.Text
@import dev.daybreak.web.page.PageRequest
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param Text page
!{var lang = req.language();}
@template.part.frame(req = req, title = PROBLEM_TITLE.text(), content = @`
  <div class="card narrow"><p class="words">${page.in(lang)}</p><a href="/">${BACK_TO_TONIGHT.in(lang)}</a></div>
`)
