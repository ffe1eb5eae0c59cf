@import dev.daybreak.messages.Language
@import dev.daybreak.web.page.TaskRow
@import java.util.List
@param Language lang
@param List<TaskRow> rows
<ul class="list">
  @for(var row : rows)
    <li><div class="pair">@template.part.taskLink(row.task().name())@template.part.taskState(lang, row)</div></li>
  @endfor
</ul>
