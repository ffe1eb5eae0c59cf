@import dev.daybreak.messages.Language
@import dev.daybreak.messages.Text
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param Text words
@param Text button
<%-- The page of a signed link, on the public port. Its button posts to the link itself. --%>
@template.part.document(lang = lang, title = button.isEmpty() ? Text.plain("Daybreak") : YOUR_ANSWER.text(), standalone = true, content = @`
  <main><div class="card narrow">
    <h1>Daybreak</h1>
    <p class="words">${words.in(lang)}</p>
    @if(!button.isEmpty())<form method="post"><button class="first">${button.in(lang)}</button></form>@endif
  </div></main>
`)
