"use strict";

// The server sends something every 5 seconds, so a longer silence is a dead connection.
const SILENCE = 12000, RETRY = 1000;
const stale = document.getElementById("stale");
let events, timer, lastHeard = new Date();

// The bare address leads to the page that this browser chose last.
try {
  const who = new URLSearchParams(location.search).get("who");
  if (who !== null) localStorage.who = who;
  else if (localStorage.who) location.replace("?" + new URLSearchParams({ who: localStorage.who }));
} catch {
  // A browser may refuse to store anything, and then merely forgets.
}

// Changes only the nodes that differ, so that a screen reader and the focus keep their place.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || !old.attributes) return old.replaceWith(fresh);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  const had = [...old.childNodes], wanted = [...fresh.childNodes];
  wanted.forEach((child, index) => index < had.length ? patch(had[index], child) : old.append(child));
  had.slice(wanted.length).forEach(child => child.remove());
}

function show(html) {
  const view = document.getElementById("view"), wasUp = view.querySelector(".yours");
  patch(view, new DOMParser().parseFromString(html, "text/html").getElementById("view"));
  document.title = view.dataset.title;
  if (!wasUp && view.querySelector(".yours")) navigator.vibrate?.(200);
  // Nobody scrolls a TV, so a long order follows whoever is up.
  const order = view.querySelector(".order ol"), up = order.querySelector("[aria-current]");
  if (up) order.scrollTop = up.offsetTop - order.clientHeight / 4;
  // And a turn that is longer than the log shows its end.
  const log = view.querySelector(".log ol");
  log.scrollTop = (log.firstElementChild?.offsetHeight ?? 0) - log.clientHeight;
}

function heard() {
  lastHeard = new Date();
  stale.textContent = "";
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
}

function lost() {
  const time = lastHeard.toLocaleTimeString([], { timeStyle: "short" });
  const words = events.readyState === EventSource.CLOSED
    ? "This address no longer works. Ask the GM for the new one."
    : `Reconnecting. This is how things stood at ${time}.`;
  if (stale.textContent !== words) stale.textContent = words;
  events.close();
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(connect, RETRY);
}

function connect() {
  events?.close();
  events = new EventSource("events" + location.search);
  events.onmessage = message => { show(message.data); heard(); };
  events.addEventListener("beat", heard);
  events.onerror = lost;
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE);
}

// A locked phone gives up its connection, and asks for the present the moment it wakes.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) connect();
  else if (events.readyState !== EventSource.CLOSED) lost();
});
connect();
