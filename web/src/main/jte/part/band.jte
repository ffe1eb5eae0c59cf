@import dev.daybreak.messages.Language
@import dev.daybreak.web.page.ForecastCard
@param Language lang
@param ForecastCard card
@if(card.band() != null)
  <div class="${card.badge().tone()}">@template.part.chart(lang, card.band())</div>
@endif
