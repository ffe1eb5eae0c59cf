@import dev.daybreak.messages.Language
@import gg.jte.Content
@import java.util.function.BiFunction
@import static dev.daybreak.messages.PagePhrase.*
@param Language lang
@param int size
@param BiFunction<Integer, Integer, Content> part
<%-- The first items of a long list, and the rest behind a line that counts them. --%>
!{var shown = Math.min(size, 20);}
${part.apply(0, shown)}
@if(size > shown)<details><summary>${MORE.in(lang, size - shown)}</summary>${part.apply(shown, size)}</details>@endif
