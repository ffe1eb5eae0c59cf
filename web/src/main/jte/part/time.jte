@import dev.daybreak.core.time.TimeText
@import dev.daybreak.core.time.WallClock
@import dev.daybreak.messages.Language
@import static dev.daybreak.core.time.Times.NONE
@param Language lang
@param WallClock clock
@param long instant
@param long near
@if(instant == NONE)<span>–</span>@else<time datetime="${clock.iso(instant)}" title="${clock.dated(instant)} ${clock.zone().getId()}">${TimeText.at(clock, instant, near).in(lang)}</time>@endif
