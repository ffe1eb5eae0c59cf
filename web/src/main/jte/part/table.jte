@import dev.daybreak.messages.Language
@import dev.daybreak.messages.Phrase
@import gg.jte.Content
@import java.util.List
@param Language lang
@param List<? extends Phrase> columns
@param Content rows
<div class="scroll" tabindex="0"><table>
  <thead><tr>@for(var column : columns)<th scope="col">${column.in(lang)}</th>@endfor</tr></thead>
  <tbody>${rows}</tbody>
</table></div>
