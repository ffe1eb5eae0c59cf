@import dev.daybreak.messages.Language
@import dev.daybreak.web.chart.Chart
@param Language lang
@param Chart chart
<svg class="chart" height="${chart.height()}" role="img" aria-label="${chart.description().in(lang)}">
  @for(var shape : chart.shapes())
    @if(shape instanceof Chart.Bar bar)
      <rect class="${bar.style()}" x="${bar.x()}" width="${bar.width()}" y="${bar.y()}" height="${bar.height()}" rx="2"></rect>
    @elseif(shape instanceof Chart.Line line)
      <line class="${line.style()}" x1="${line.x1()}" x2="${line.x2()}" y1="${line.y1()}" y2="${line.y2()}"></line>
    @elseif(shape instanceof Chart.Dot dot)
      <circle class="${dot.style()}" cx="${dot.x()}" cy="${dot.y()}" r="${dot.radius()}"><title>${dot.title().in(lang)}</title></circle>
    @elseif(shape instanceof Chart.Label label)
      <text class="${label.style()}" x="${label.x()}" y="${label.y()}" text-anchor="${label.anchor()}">${label.words().in(lang)}</text>
    @elseif(shape instanceof Chart.Polyline path)
      <svg viewBox="0 0 1000 ${path.height()}" preserveAspectRatio="none" height="${path.height()}">
        @if(path.filled())
          <polygon class="${path.style()}" points="${path.points()}"></polygon>
        @else
          <polyline class="${path.style()}" points="${path.points()}"></polyline>
        @endif
      </svg>
    @endif
  @endfor
</svg>
