@import dev.daybreak.messages.Language
@import dev.daybreak.web.page.Badge
@import dev.daybreak.web.page.Urls
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param String back
@param boolean refused
@template.part.document(lang = lang, title = SIGN_IN.text(), content = @`
  <main><form class="card narrow" method="post" action="/login">
    @template.part.brand()
    <p>${SIGN_IN_HINT.in(lang)}</p>
    @if(refused)<p role="alert">@template.part.badge(lang, Badge.of("bad", TOKEN_REFUSED))</p>@endif
    <input type="hidden" name="back" value="${back}">
    <label>${TOKEN.in(lang)}<input type="password" name="token" autocomplete="current-password" autofocus required></label>
    <button class="first">${SIGN_IN.in(lang)}</button>
    <p>@template.part.languages(lang, Urls.of("/login", "back", back))</p>
  </form></main>
`)
