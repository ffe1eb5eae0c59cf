@import dev.daybreak.web.page.StatusBadge
@param StatusBadge badge
<svg xmlns="http://www.w3.org/2000/svg" width="${badge.nameWidth() + badge.wordsWidth()}" height="22" role="img" font-family="sans-serif" font-size="12" text-anchor="middle">
  <title>${badge.name()}: ${badge.words()}</title>
  <rect width="${badge.nameWidth()}" height="22" fill="#303949"></rect>
  <rect x="${badge.nameWidth()}" width="${badge.wordsWidth()}" height="22" fill="${badge.colour()}"></rect>
  <text x="${badge.nameWidth() / 2}" y="15" fill="#fff">${badge.name()}</text>
  <text x="${badge.nameWidth() + badge.wordsWidth() / 2}" y="15" fill="#fff">${badge.words()}</text>
</svg>
