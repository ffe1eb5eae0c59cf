@import dev.daybreak.web.page.PageRequest
@import static dev.daybreak.messages.PagePhrase.*
@param PageRequest req
!{var lang = req.language();}
<aside class="card pane">
  <h2>${CHAT.in(lang)}</h2>
  <div id="messages" data-live tabindex="0">
    @for(var line : req.chat().newestFirst())
      <div class="${line.own() ? "message own" : "message"}">
        <b>${line.title().in(lang)}</b>
        <div class="words">${line.words().in(lang)}</div>
        @template.part.buttons(req, line.buttons())
      </div>
    @endfor
  </div>
  <form class="row" method="post" action="/do">
    @template.part.proof(req)
    <input type="hidden" name="chat" value="true">
    <input name="command" id="say" placeholder="${CHAT_HINT.in(lang)}" aria-label="${CHAT_HINT.in(lang)}" autocomplete="off">
    <button class="first">${SEND.in(lang)}</button>
  </form>
</aside>
