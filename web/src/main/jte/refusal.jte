@import dev.daybreak.messages.Language
@import dev.daybreak.messages.Text
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param Text words
@template.part.document(lang = lang, title = PROBLEM_TITLE.text(), content = @`
  <header><div>@template.part.brand()</div></header>
  <main>
    <h1>${PROBLEM_TITLE.in(lang)}</h1>
    <div class="card narrow"><p class="words">${words.in(lang)}</p><a href="/">${BACK_TO_TONIGHT.in(lang)}</a></div>
  </main>
`)
