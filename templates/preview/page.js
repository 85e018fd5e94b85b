import { chooseFight, followFight } from "/play.js";
import { ask, byId, element, fill, fillFrame, recall, remember, say, toggle } from "/shared.js";

const TAG_COLORS = 6;
// Some editors empty or remove a file while they save it.
const SAVE_MILLISECONDS = 500;
const inAddress = () => new URLSearchParams(location.hash.slice(1)).get("monster") ?? "";
const noLosses = () => Object.create(null);
const kept = recall("choice") ?? {};
const choice = { monster: inAddress(), file: "", style: kept.style ?? "", theme: kept.theme ?? "", lost: noLosses() };
if (kept.monster === choice.monster) Object.assign(choice, { file: kept.file, lost: Object.assign(noLosses(), kept.lost) });
let tab = recall("tab") ?? "block";
let onShow = { monster: "", name: "" };
let parts = [];
let listed = "";
let asked = 0;

async function refresh(patient = true) {
  const mine = ++asked;
  const view = await ask("/view", choice);
  if (!view || mine !== asked) return;
  const { sheet } = view;
  const same = onShow.monster !== "" && onShow.monster === choice.monster;
  if (!sheet && same && patient) {
    setTimeout(() => mine === asked && refresh(false), SAVE_MILLISECONDS);
    return;
  }
  byId("style").value = view.style;
  byId("theme").value = choice.theme;
  byId("empty").hidden = view.monsters.length > 0;
  const gone = `${same ? onShow.name : "This monster"} is not in the project now. It returns when its file does.`;
  say("gone", sheet || !choice.monster ? "" : gone + (view.monsters.length ? " Or choose another monster." : ""));
  showTabs(Boolean(sheet));
  if (sheet) {
    Object.assign(choice, { monster: view.monster, file: sheet.file });
    onShow = { monster: view.monster, name: sheet.name };
    remember("choice", choice);
    history.replaceState(null, "", `#${new URLSearchParams({ monster: view.monster })}`);
    showSheet(sheet);
    chooseFight(view.monster, same, { style: choice.style, theme: choice.theme });
    followFight();
  } else {
    document.title = "statblock preview";
  }
  byId("name").textContent = sheet?.name ?? "Preview";
  parts = sheet?.parts ?? [];
  showParts();
  showList(view);
  showDiagnostics(view);
}

function showSheet(sheet) {
  fillFrame("sheet", sheet);
  document.title = `${sheet.name} · statblock`;
  say("death", sheet.death);
  const query = new URLSearchParams({ choice: JSON.stringify(choice) });
  byId("pdf").href = `/pdf/${encodeURIComponent(choice.monster)}.pdf?${query}`;
}

// Each click takes one member; one more after the last brings them all back.
function lose(part) {
  choice.lost[part.name] = ((choice.lost[part.name] ?? 0) + 1) % (part.left + 1);
  refresh();
}

function showParts() {
  const buttons = parts.filter((part) => part.left).map((part) => {
    const lost = Math.min(part.left, choice.lost[part.name] ?? 0);
    const count = part.left > 1 ? ` ${part.left - lost}/${part.left}` : "";
    return toggle(lost > 0, () => lose(part), part.name + count);
  });
  if (Object.values(choice.lost).some(Boolean)) {
    const onclick = () => pick({ lost: noLosses() });
    buttons.push(element("button", { className: "quiet", onclick }, "Restore all"));
  }
  byId("parts").hidden = !buttons.length;
  fill("parts", [element("span", {}, "Show without"), ...buttons]);
}

// A tag's color narrows down its part, and its words settle it.
function clickInSheet(event) {
  event.preventDefault();
  const tag = event.target.closest(".tag");
  if (!tag) return;
  const text = tag.textContent.toLowerCase();
  const colored = parts.filter((_, index) => tag.classList.contains(`part-${(index % TAG_COLORS) + 1}`));
  const fit = (part) => Math.max(...part.words.map((word) => text.includes(word.toLowerCase()) * word.length));
  const [part] = colored.sort((a, b) => fit(b) - fit(a));
  if (part) lose(part);
}

function showList({ monsters, monster }) {
  const now = JSON.stringify(monsters);
  if (now !== listed) {
    listed = now;
    fill("monsters", monsters.map(([key, name, kind, stale]) => {
      const href = `#${new URLSearchParams({ monster: key })}`;
      const link = element("a", { href, className: stale ? "stale" : "" }, name, " ", element("small", {}, kind));
      link.dataset.key = key;
      return element("li", {}, link);
    }));
    search();
  }
  const current = byId("monsters").querySelector("[aria-current]");
  if (current?.dataset.key === monster) return;
  current?.removeAttribute("aria-current");
  const link = byId("monsters").querySelector(`[data-key="${CSS.escape(monster)}"]`);
  link?.setAttribute("aria-current", "true");
  link?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function search() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(byId("search").value).split(/\s+/);
  const items = [...byId("monsters").children];
  for (const item of items) item.hidden = !words.every((word) => plain(item.textContent).includes(word));
  byId("no-match").hidden = !items.length || items.some((item) => !item.hidden);
}

function showDiagnostics({ diagnostics, errors, warnings, sheet }) {
  const counted = (number, noun) => (number ? [`${number} ${noun}${number > 1 ? "s" : ""}`] : []);
  const tally = [...counted(errors, "error"), ...counted(warnings, "warning")].join(", ");
  const box = byId("problems");
  const kind = errors ? "error" : tally && "warning";
  if (box.className !== kind) box.open = errors > 0 || warnings < 3;
  Object.assign(box, { hidden: !tally, className: kind });
  byId("tally").textContent = tally + (sheet?.stale ? ". Showing the last good version." : "");
  fill("diagnostics", diagnostics.map(({ severity, text }) => element("pre", { className: severity }, text.trimEnd())));
}

function pick(changes) {
  Object.assign(choice, changes);
  refresh();
}

function showTabs(hasMonster) {
  for (const each of ["block", "play"]) {
    byId(each).hidden = !hasMonster || each !== tab;
    byId(`show-${each}`).setAttribute("aria-pressed", each === tab);
  }
  for (const control of document.querySelectorAll("header button, header select")) control.disabled = !hasMonster;
  byId("pdf").hidden = !hasMonster;
  document.body.dataset.tab = tab;
}

function showView(name) {
  tab = name;
  remember("tab", tab);
  showTabs(true);
  refresh();
}

function listen() {
  const socket = new WebSocket(`ws://${location.host}/saves?fights`);
  socket.onmessage = ({ data }) => {
    byId("offline").hidden = true;
    if (data === "fought") followFight();
    else refresh();
  };
  socket.onclose = () => {
    byId("offline").hidden = false;
    setTimeout(listen, 1000);
  };
}

// The window's load waits for the frame's.
addEventListener("load", () => {
  byId("sheet").contentDocument.addEventListener("click", clickInSheet);
  byId("search").oninput = search;
  byId("search").onkeydown = (event) => {
    if (event.key === "Enter") byId("monsters").querySelector("li:not([hidden]) a")?.click();
  };
  for (const name of ["style", "theme"]) byId(name).onchange = () => pick({ [name]: byId(name).value });
  for (const name of ["block", "play"]) byId(`show-${name}`).onclick = () => showView(name);
  addEventListener("hashchange", () => {
    byId("sheet").contentWindow.scrollTo(0, 0);
    pick({ monster: inAddress(), file: "", lost: noLosses() });
  });
  listen();
});
