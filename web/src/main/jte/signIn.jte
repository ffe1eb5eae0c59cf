@import dev.daybreak.messages.Language
@import dev.daybreak.messages.Text
@import dev.daybreak.web.page.Urls
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param String back
@param Text refusal
@param String ssoLink
@template.part.document(lang = lang, title = SIGN_IN.text(), content = @`
  <main><form class="card narrow" method="post" action="/login">
    @template.part.brand()
    @template.part.hint(lang, refusal)
    @if(!ssoLink.isEmpty())
      <p><a class="button" href="${ssoLink}">${SIGN_IN_WITH_SSO.in(lang)}</a></p>
    @endif
    <p class="${ssoLink.isEmpty() ? null : "dim"}">${SIGN_IN_HINT.in(lang)}</p>
    <input type="hidden" name="back" value="${back}">
    <label>${TOKEN.in(lang)}<input type="password" name="token" autocomplete="current-password" autofocus="${ssoLink.isEmpty()}" required></label>
    <button class="${ssoLink.isEmpty() ? "first" : null}">${SIGN_IN.in(lang)}</button>
    <p>@template.part.languages(lang, Urls.of("/login", "back", back))</p>
  </form></main>
`)
