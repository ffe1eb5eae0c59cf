@import dev.daybreak.messages.Language
@import dev.daybreak.web.page.Badge
@param Language lang
@param Badge badge
<span class="badge ${badge.tone()}"><span aria-hidden="true">${badge.sign()} </span>${badge.words().in(lang)}</span>
