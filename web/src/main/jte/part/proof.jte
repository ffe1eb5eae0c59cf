@import dev.daybreak.web.page.PageRequest
@param PageRequest req
<input type="hidden" name="proof" value="${req.proof()}">
<input type="hidden" name="back" value="${req.here()}">
