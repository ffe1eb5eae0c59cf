@import dev.daybreak.messages.Language
@import dev.daybreak.messages.Text
@import dev.daybreak.watch.report.OnTimeRecord
@import dev.daybreak.web.page.Badge
@param Language lang
@param OnTimeRecord.Share share
@param double target
@if(share.total() == 0)
  <span>–</span>
@else
  <span class="whole">@if(target > 0)@template.part.badge(lang, new Badge(share.meets(target) ? "good" : "bad", Text.plain(share.percent())))@else${share.percent()}@endif <small>${share.onTime()}/${share.total()}</small></span>
@endif
