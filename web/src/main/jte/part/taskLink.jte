@import dev.daybreak.web.page.Urls
@param String name
<%-- A long name breaks after its dots and underscores, not inside a word. --%>
<a href="${Urls.of("/task", "name", name)}">@for(var part : name.split("(?<=[._])(?![._])", -1))${part}<wbr>@endfor</a>
