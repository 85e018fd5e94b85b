// Shows a book, cards or an encounter as pictures of its pages. Only those near the window are fetched.
import { ask, byId, element, fill, recall, remember, say } from "/shared.js";

const WIDTHS = [600, 900, 1200, 1800, 2400];
// A picture that is shrunk only a little is blurred.
const LEAST_DENSITY = 1.5;
const desk = byId("desk");
const sheets = byId("sheets");
const near = new Set();
let onShow = { place: "", look: "", pages: [], headings: [] };
let spot = null;
let asking = new AbortController();
let askAgain = () => {};
const failed = new Set();

// Gives the answer, or null if a later question has taken its place.
export async function followPages(choice, { kind, key }, renamed) {
  askAgain = () => followPages(choice, { kind, key }, false);
  const [place, look] = [`place ${key} ${choice.players}`, `${choice.style} ${choice.theme}`];
  if (renamed) onShow.place = place;
  if (place !== onShow.place) {
    spot = recall(place);
    draw({ place, look, pages: [], headings: [] });
  }
  sheets.className = kind;
  byId("facing").hidden = kind === "encounter";
  asking.abort();
  const { signal } = asking = new AbortController();
  showProgress(true);
  const answer = await ask("/pages", choice, signal);
  if (signal.aborted) return null;
  const keys = ({ pages }) => pages.map((page) => page.key).join();
  const changed = answer && keys(answer) !== keys(onShow);
  const follows = changed && answer.edited && onShow.pages.length && look === onShow.look;
  // The old pages stay while there are no new ones.
  if (changed && answer.pages.length) draw({ ...answer, place, look });
  if (follows) reveal(answer.edited);
  if (answer) settle(false);
  showProgress(false);
  if (!answer) byId("progress").textContent = "Not up to date";
  return answer && { ...answer, stale: answer.stale || (changed && !answer.pages.length) };
}

export function leavePages() {
  asking.abort();
  askAgain = () => {};
}

function showProgress(busy) {
  desk.ariaBusy = busy;
  const { length } = onShow.pages;
  byId("progress").textContent = busy ? "Typesetting…" : `${length} page${length === 1 ? "" : "s"}`;
  say("no-pages", length ? "" : busy ? "The pages are being typeset." : "There are no pages to show.");
}

function draw(edition) {
  onShow = edition;
  const { pages, headings } = edition;
  for (const sheet of [...sheets.children].slice(pages.length)) {
    watcher.unobserve(sheet);
    near.delete(sheet);
    sheet.remove();
  }
  pages.forEach(({ key, width, height }, index) => {
    const sheet = sheets.children[index] ?? sheets.appendChild(element("li", {}, element("img", { onload: arrived, onerror: retry })));
    const titles = headings.filter(({ page }) => page === index).map(({ title }) => title);
    sheet.firstChild.alt = [`Page ${index + 1}`, ...titles].join(", ");
    sheet.style.aspectRatio = width / height;
    if (sheet.dataset.key !== key && !near.has(sheet)) sheet.firstChild.removeAttribute("src");
    sheet.dataset.key = key;
    watcher.observe(sheet);
  });
  const listed = headings.flatMap(({ title, level }, index) => (
    level < 2 ? [element("option", { value: index }, "\u2003".repeat(level) + title)] : []
  ));
  fill("go-to", [element("option", { value: "" }, "Go to…"), ...listed]);
  byId("go-to").hidden = pages.length < 2;
  settle();
}

// A browser shows the old picture until the new one has arrived.
function load(sheet) {
  const needed = sheet.clientWidth * Math.max(devicePixelRatio, LEAST_DENSITY);
  const width = WIDTHS.find((each) => each >= needed) ?? WIDTHS.at(-1);
  const [picture, source] = [sheet.firstChild, `/picture/${sheet.dataset.key}/`];
  const now = picture.getAttribute("src") ?? "";
  if (!now.startsWith(source) || now.slice(source.length) < width) picture.src = source + width;
}

const arrived = ({ target }) => failed.delete(target.src);

// The server keeps only the documents that were last asked for, and other tabs may have asked for more.
function retry({ target }) {
  const isFirst = !failed.has(target.src);
  failed.add(target.src);
  target.removeAttribute("src");
  if (isFirst && desk.ariaBusy !== "true") askAgain();
}

const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) near[isIntersecting && target.isConnected ? "add" : "delete"](target);
  settle(false);
}, { root: desk, rootMargin: "60% 0px" });

const topOf = ({ page, down }) => sheets.children[page].offsetTop + down * sheets.children[page].offsetHeight;

// Returns to the spot that was being read, and fetches the pages round it, those in sight first.
let settling = 0;
function settle(returns = true) {
  const { length } = sheets.children;
  if (returns && length) desk.scrollTop = spot ? topOf({ ...spot, page: Math.min(spot.page, length - 1) }) : 0;
  const away = (sheet) => Math.abs(sheet.offsetTop + sheet.offsetHeight / 2 - desk.scrollTop - desk.clientHeight / 2);
  // The delay passes over pages that are only scrolled past.
  clearTimeout(settling);
  settling = setTimeout(() => [...near].sort((a, b) => away(a) - away(b)).forEach(load), 40);
}

function noteSpot() {
  const all = [...sheets.children];
  const page = all.findIndex((sheet) => sheet.offsetTop + sheet.offsetHeight > desk.scrollTop);
  if (page < 0) return;
  spot = { page, down: (desk.scrollTop - all[page].offsetTop) / all[page].offsetHeight };
  remember(onShow.place, spot);
}

// Scrolls no further than it must, and marks the page for a moment.
function reveal(place) {
  const sheet = sheets.children[place.page];
  const [top, room] = [topOf(place), desk.clientHeight];
  const inSight = place.down > 0 ? top >= desk.scrollTop && top < desk.scrollTop + room * 0.7
    : Math.min(top + sheet.offsetHeight, desk.scrollTop + room) - Math.max(top, desk.scrollTop) > Math.min(room, sheet.offsetHeight) / 2;
  const lowest = Math.max(sheet.offsetTop - 12, sheet.offsetTop + sheet.offsetHeight + 12 - room);
  if (!inSight) desk.scrollTop = Math.max(sheet.offsetTop - 12, Math.min(top - room / 8, lowest));
  noteSpot();
  load(sheet);
  sheet.animate({ outlineColor: ["#c9922b", "#c9922b", "transparent"] }, 1800);
}

function showFacing(on) {
  remember("facing", on);
  byId("facing").ariaPressed = on;
  desk.classList.toggle("facing", on);
  settle();
}

desk.onscroll = noteSpot;
new ResizeObserver(() => settle()).observe(desk);
byId("facing").onclick = () => showFacing(byId("facing").ariaPressed !== "true");
showFacing(recall("facing") ?? true);
byId("go-to").onchange = ({ target }) => {
  if (target.value) reveal(onShow.headings[target.value]);
  target.value = "";
};
