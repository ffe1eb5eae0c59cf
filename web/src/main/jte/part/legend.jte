@import dev.daybreak.messages.Language
@import dev.daybreak.web.chart.Chart
@import java.util.List
@param Language lang
@param List<Chart.LegendItem> items
<div class="row legend">
  @for(var item : items)
    <span><svg width="22" height="10" aria-hidden="true">
      @if(item.isLine())
        <line class="${item.style()}" x2="22" y1="5" y2="5"></line>
      @else
        <rect class="${item.style()}" width="22" height="10" rx="2"></rect>
      @endif
    </svg>${item.words().in(lang)}</span>
  @endfor
</div>
