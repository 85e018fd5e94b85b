import { chooseFight, followFight } from "/orders.js";
import { followPages, leavePages } from "/pages.js";
import "/play.js";
import { ask, byId, element, fill, fillFrame, recall, remember, say, toggle } from "/shared.js";

const TAG_COLORS = 6;
// Some editors empty or remove a file while they save it.
const SAVE_MILLISECONDS = 500;
const inAddress = () => {
  const named = new URLSearchParams(location.hash.slice(1));
  return { monster: named.get("monster") ?? "", document: named.get("document") ?? "" };
};
const noLosses = () => Object.create(null);
const kept = recall("choice") ?? {};
const choice = { ...inAddress(), file: "", style: kept.style ?? "", theme: kept.theme ?? "", lost: noLosses(), players: false };
const chosen = ({ document, monster } = choice) => document || monster;
if (chosen(kept) === chosen()) Object.assign(choice, kept, { lost: Object.assign(noLosses(), kept.lost) });
let tab = recall("tab") ?? "block";
let onShow = { key: "", name: "" };
let parts = [];
let listed = "";
let asked = 0;

async function refresh(patient = true) {
  const mine = ++asked;
  const view = await ask("/view", choice);
  if (!view || mine !== asked) return;
  const { sheet, document: printed } = view;
  const subject = sheet ?? printed;
  const same = onShow.key !== "" && onShow.key === chosen();
  if (!subject && same && patient) {
    setTimeout(() => mine === asked && refresh(false), SAVE_MILLISECONDS);
    return;
  }
  const hasOthers = view.monsters.length + view.documents.length > 0;
  byId("style").value = view.style;
  byId("theme").value = choice.theme;
  byId("empty").hidden = hasOthers;
  const gone = `${same ? onShow.name : "This"} is not in the project now. It returns when its file does.`;
  say("gone", subject || !chosen() ? "" : gone + (hasOthers ? " Or choose another from the list." : ""));
  const section = showTabs(sheet ? "monster" : printed?.kind);
  const before = onShow.key;
  if (subject) {
    Object.assign(choice, { monster: view.monster, file: sheet?.file ?? "", document: printed?.key ?? "" });
    onShow = { key: chosen(), name: subject.name };
    remember("choice", choice);
    history.replaceState(null, "", linkTo(sheet ? "monster" : "document", chosen()));
    const query = new URLSearchParams({ choice: JSON.stringify(choice) });
    byId("pdf").href = `/${sheet ? "pdf" : "document"}/${encodeURIComponent(printed?.pdf ?? `${chosen()}.pdf`)}?${query}`;
    chooseFight(chosen(), same, { style: choice.style, theme: choice.theme });
    followFight();
  }
  if (sheet) showSheet(sheet);
  document.title = subject ? `${subject.name} · statblock` : "statblock preview";
  byId("name").textContent = subject?.name ?? "Preview";
  parts = sheet?.parts ?? [];
  showParts();
  showLists(view);
  // Pages bring more messages, which would blink if they went at every save.
  if (section !== "pages" || !same || view.errors) showDiagnostics(view, subject?.stale);
  if (section === "pages") showPages(printed, same && before !== printed.key);
  else leavePages();
}

async function showPages(printed, renamed) {
  byId("players").hidden = !printed.has_map;
  byId("players").ariaPressed = choice.players;
  const answer = await followPages({ ...choice, players: choice.players && printed.has_map }, printed, renamed);
  if (answer) showDiagnostics(answer, answer.stale);
}

function showSheet(sheet) {
  fillFrame("sheet", sheet);
  say("death", sheet.death);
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

const linkTo = (kind, key) => `#${new URLSearchParams({ [kind]: key })}`;

function showLists({ monsters, documents, monster, document: printed }) {
  const now = JSON.stringify([monsters, documents]);
  if (now !== listed) {
    listed = now;
    for (const [kind, rows] of [["monster", monsters], ["document", documents]]) {
      fill(`${kind}s`, rows.map(([key, name, remark, stale]) => {
        const link = element("a", { href: linkTo(kind, key), className: stale ? "stale" : "" }, name, " ", element("small", {}, remark));
        link.dataset.key = key;
        return element("li", {}, link);
      }));
    }
    search();
  }
  const key = printed?.key ?? monster;
  const current = byId("lists").querySelector("[aria-current]");
  if (current?.dataset.key === key) return;
  current?.removeAttribute("aria-current");
  const link = byId("lists").querySelector(`[data-key="${CSS.escape(key)}"]`);
  link?.setAttribute("aria-current", "true");
  link?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function search() {
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const words = plain(byId("search").value).split(/\s+/);
  const items = [...byId("lists").querySelectorAll("li")];
  for (const item of items) item.hidden = !words.every((word) => plain(item.textContent).includes(word));
  byId("no-match").hidden = !items.length || items.some((item) => !item.hidden);
}

function showDiagnostics({ diagnostics, errors, warnings }, stale) {
  const counted = (number, noun) => (number ? [`${number} ${noun}${number > 1 ? "s" : ""}`] : []);
  const tally = [...counted(errors, "error"), ...counted(warnings, "warning")].join(", ");
  const box = byId("problems");
  const summary = [tally, stale && "Showing the last good version."].filter(Boolean).join(". ");
  const kind = errors ? "error" : summary && "warning";
  if (box.className !== kind) box.open = errors > 0 || warnings < 3;
  Object.assign(box, { hidden: !summary, className: kind });
  byId("tally").textContent = summary;
  fill("diagnostics", diagnostics.map(({ severity, text }) => element("pre", { className: severity }, text.trimEnd())));
}

function pick(changes) {
  Object.assign(choice, changes);
  refresh();
}

// Gives the section that is shown. Books and cards cannot be played.
function showTabs(kind) {
  const canPlay = kind === "monster" || kind === "encounter";
  const now = canPlay ? tab : "block";
  const section = kind && (now === "block" && kind !== "monster" ? "pages" : now);
  for (const each of ["block", "pages", "play"]) byId(each).hidden = each !== section;
  for (const each of ["block", "play"]) byId(`show-${each}`).ariaPressed = each === now;
  byId("show-block").textContent = kind === "encounter" ? "Pages" : "Block";
  byId("tabs").hidden = Boolean(kind) && !canPlay;
  for (const control of document.querySelectorAll("header button, header select")) control.disabled = !kind;
  byId("pdf").hidden = !kind;
  Object.assign(document.body.dataset, { tab: now, kind });
  return section;
}

function showView(name) {
  tab = name;
  remember("tab", tab);
  showTabs(choice.document ? "encounter" : "monster");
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
    if (event.key === "Enter") byId("lists").querySelector("li:not([hidden]) a")?.click();
  };
  for (const name of ["style", "theme"]) byId(name).onchange = () => pick({ [name]: byId(name).value });
  for (const name of ["block", "play"]) byId(`show-${name}`).onclick = () => showView(name);
  byId("players").onclick = () => pick({ players: !choice.players });
  addEventListener("hashchange", () => {
    byId("sheet").contentWindow.scrollTo(0, 0);
    pick({ ...inAddress(), file: "", lost: noLosses(), players: false });
  });
  listen();
});
