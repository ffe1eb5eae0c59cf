@import dev.daybreak.watch.port.channel.Button
@import dev.daybreak.web.page.PageRequest
@import java.util.List
@param PageRequest req
@param List<Button> all
!{var lang = req.language();}
!{var buttons = req.allowed(all);}
@if(!buttons.isEmpty())
  <div class="row">
    @for(var button : buttons)
      <form method="post" action="/do">
        @template.part.proof(req)
        <input type="hidden" name="command" value="${button.command().text()}">
        <button class="${button.equals(buttons.get(0)) ? "first" : null}">${button.label().in(lang)}</button>
      </form>
    @endfor
  </div>
@endif
