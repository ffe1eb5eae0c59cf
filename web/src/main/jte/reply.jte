@import dev.daybreak.watch.port.channel.CommandReply
@import dev.daybreak.web.page.PageRequest
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
@param CommandReply page
!{var lang = req.language();}
@template.part.frame(req = req, title = (page.refused() ? NOTHING_DONE : page.buttons().isEmpty() ? DONE : PLEASE_CONFIRM).text(), content = @`
  <div class="card narrow">
    <p class="words" role="status">${page.text().in(lang)}</p>
    @template.part.buttons(req, page.buttons())
    <p><a href="${req.here()}">${BACK.in(lang)}</a></p>
  </div>
`)
