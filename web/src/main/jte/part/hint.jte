@import dev.daybreak.messages.Language
@import dev.daybreak.messages.Text
@param Language lang
@param Text problem
@if(!problem.isEmpty())<p class="hint" role="alert">${problem.in(lang)}</p>@endif
