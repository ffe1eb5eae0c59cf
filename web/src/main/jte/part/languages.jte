@import dev.daybreak.messages.Language
@import dev.daybreak.web.page.Urls
@param Language lang
@param String here
@for(Language other : Language.all())
  @if(!other.equals(lang))
    <a href="${Urls.of("/language", "to", other.code(), "back", here)}">${other.ownName()}</a>
  @endif
@endfor
