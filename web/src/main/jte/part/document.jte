@import dev.daybreak.messages.Language
@import dev.daybreak.messages.Text
@import dev.daybreak.web.page.Templates
@import gg.jte.Content
@param Language lang
@param Text title
@param Content content
@param boolean standalone = false
@param int refreshMillis = 0
<!doctype html>
<html lang="${lang.tag()}">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title.in(lang)} · Daybreak</title>
  @if(standalone)
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
    <style>$unsafe{Templates.asset("daybreak.css")}</style>
  @else
    <link rel="stylesheet" href="/assets/daybreak.css">
    <link rel="icon" href="/assets/icon.svg">
    <script src="/assets/daybreak.js" defer></script>
  @endif
  @if(refreshMillis > 0 && standalone)
    <meta http-equiv="refresh" content="30">
  @elseif(refreshMillis > 0)
    <noscript><meta http-equiv="refresh" content="30"></noscript>
  @endif
</head>
<body data-refresh="${refreshMillis}">
${content}
</body>
</html>
