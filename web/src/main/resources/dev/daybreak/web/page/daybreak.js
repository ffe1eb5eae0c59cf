// Keeps a live page up to date, and says so when it cannot.
"use strict";

const every = Number(document.body.dataset.refresh);
const shown = new Map();
let lastGood = new Date();

function isSelected(part) {
  const selection = getSelection();
  return !selection.isCollapsed && part.contains(selection.anchorNode);
}

// A form with another command is another form, so that a focused button never changes its meaning.
function identity(node) {
  return [node.nodeName, node.getAttribute?.("id"), node.elements?.command?.getAttribute("value"), node.nodeName === "OPTION" && node.value].join(" ");
}

// Changes the page in place, so that what the reader has typed, opened, focused or scrolled stays.
function update(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) {
      node.data = fresh.data;
    }
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name !== "open" && name !== "selected" && node.getAttribute(name) !== value) {
      value === null ? node.removeAttribute(name) : node.setAttribute(name, value);
    }
  }
  const children = [...fresh.childNodes];
  const ids = new Set(children.map(child => child.getAttribute?.("id")).filter(Boolean));
  let next = node.firstChild;
  for (const child of children) {
    let match = next;
    while (match && identity(match) !== identity(child)) {
      match = ids.has(match.getAttribute?.("id")) ? null : match.nextSibling;
    }
    if (!match) {
      node.insertBefore(child, next);
      continue;
    }
    next = removeUpTo(next, match).nextSibling;
    update(match, child);
  }
  removeUpTo(next, null);
}

function removeUpTo(first, end) {
  for (let node = first; node !== end; ) {
    const after = node.nextSibling;
    node.remove();
    node = after;
  }
  return end;
}

function showLost(lost) {
  document.body.classList.toggle("lost", lost);
  document.getElementById("lost").hidden = !lost;
  document.getElementById("lost-since").textContent = lastGood.toLocaleTimeString([], {timeZoneName: "short"});
}

async function refresh() {
  // A machine that has slept wakes with an old page.
  if (new Date() - lastGood > every + 20000) {
    showLost(true);
  }
  try {
    const reply = await fetch(location.href, {signal: AbortSignal.timeout(10000)});
    if (reply.redirected) {
      location.reload();
    }
    if (!reply.ok) {
      throw new Error(reply.statusText);
    }
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    for (const part of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(part.id);
      // A selection may hold a change back for a few looks, and no longer.
      const state = shown.get(part.id) ?? {html: part.innerHTML, waits: 0};
      if (fresh && fresh.innerHTML !== state.html && (!isSelected(part) || ++state.waits > 3)) {
        shown.set(part.id, {html: fresh.innerHTML, waits: 0});
        update(part, fresh);
      } else {
        shown.set(part.id, state);
      }
    }
    document.title = page.title;
    lastGood = new Date();
    showLost(false);
  } catch {
    showLost(true);
  }
  setTimeout(refresh, every);
}

if (every > 0) {
  setTimeout(refresh, every);
}
