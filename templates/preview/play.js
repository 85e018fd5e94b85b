// The Play view's controls, log and options. Every control writes a tracker command.
import { aimAt } from "/creature.js";
import { command, draw, drawers, pick, send, table } from "/orders.js";
import { showCurrent } from "/roster.js";
import { byId, element, fill, recall, remember, say } from "/shared.js";

let pointsEdited = false;

drawers.push((before, order) => {
  const { fight } = table;
  if (!fight.revision || order?.line || order?.restart) pointsEdited = false;
  say("outdated", fight.outdated ? `The file has changed. This fight goes on with ${fight.name} as it began.` : "");
  if (fight.turn !== before.turn && before.revision) pick({ pane: "roster", amount: "" });
  drawControls(fight);
  drawOptions();
  if (fight.revision !== before.revision) drawLog(fight);
  showPane(table.picked.pane);
  // The answer takes room at the foot of the screen, where the controls in use may be.
  if (order?.line) document.activeElement.closest("#table :is(form, .row)")?.scrollIntoView({ block: "nearest" });
});

function drawControls(fight) {
  const { types = [], gauges = [], selected = [], is_encounter: isEncounter } = fight;
  const { aim, saved, amount } = table.picked;
  for (const control of document.querySelectorAll("#blow button, #alone button")) control.disabled = !fight.alive;
  byId("crit").disabled ||= selected.length > 1;
  byId("undo").disabled = !fight.can_undo;
  byId("end").disabled = !(fight.alive || isEncounter);
  byId("alone").hidden = Boolean(isEncounter);
  byId("heal").textContent = fight.is_object ? "Repair" : "Heal";
  byId("temp").hidden = fight.has_pool === false;
  if (byId("amount").value !== amount) byId("amount").value = amount;
  const round = fight.revision ? `Round ${fight.round}` : "";
  byId("now").textContent = fight.roster?.length ? fight.turn : round;
  byId("clock").textContent = round;
  byId("caption").hidden = !isEncounter;
  // Once End turn is in use, it runs the monster's turns.
  byId("whole-turn").hidden = fight.begun;
  const spared = saved.length ? ` (${saved.length} saved)` : "";
  const aimed = aim && `, at ${aim}`;
  say("targets", selected.length ? `Target: ${fight.selected_names}${aimed}${spared}` : "Tap a creature, or tick several.");
  const parts = selected.length === 1 ? gauges.filter((each) => each.reachable) : [];
  byId("aim").hidden = !isEncounter || !parts.some((each) => each.target);
  fill("aim", parts.map(({ label, left, most, target }) => new Option(target ? `${label} (${left}/${most})` : "body", target, false, target === aim)));
  const type = types.includes(recall("type")) ? recall("type") : "slashing";
  if (types.length || !byId("type").length) fill("type", (types.length ? types : [type]).map((name) => new Option(name, name, false, name === type)));
}

function drawLog({ log = [], roster = [] }) {
  const told = (events) => events.map(({ kind, text }) => element("p", { className: kind }, text));
  fill("log", [...log].reverse().map(([line, events]) => element("li", {}, element("code", {}, line), ...told(events))));
  // The last entry is run together to save room, with a new line for each creature and each quoted command.
  const latest = log.at(-1)?.[1] ?? [];
  const isQuote = ({ text }) => !/[.:]$/.test(text);
  const breaks = (at) => at > 0 && (latest.slice(at - 1, at + 1).some(isQuote) || roster.some(({ name }) => latest[at].text.startsWith(`${name}:`)));
  fill("latest", told(latest).flatMap((each, at) => (breaks(at) ? [element("br"), each] : [each])));
  Object.assign(byId("latest"), { hidden: !log.length, scrollTop: 0 });
}

// On a phone, an encounter shows one column at a time.
function showPane(pane) {
  const isOther = pane !== byId("play").dataset.pane;
  pick({ pane });
  byId("play").dataset.pane = pane;
  for (const button of byId("panes").children) button.ariaPressed = button.value === pane;
  if (!isOther) return;
  byId("table").scrollTop = 0;
  if (pane === "roster") showCurrent();
  if (pane === "statistics") byId("statistics").open = true;
}

// These always show what the fight uses, except for hit points that are being typed.
function drawOptions() {
  const { fight } = table;
  for (const name of ["crits", "rules"]) if (fight[name]) byId(name).value = fight[name];
  if (!pointsEdited) byId("hit-points").value = fight.hit_points ?? "";
  byId("hit-points").disabled = fight.hit_points === null;
  byId("hit-points").parentElement.hidden = table.name.includes("/");
  const waits = pointsEdited && fight.can_undo;
  say("pending", waits ? `This fight began with ${fight.hit_points} hit points. Press New fight to change them.` : "");
}

function options() {
  return { crits: byId("crits").value, rules: byId("rules").value };
}

async function restart() {
  const [chosen, menus, typed] = [table.name, options(), pointsEdited && byId("hit-points").valueAsNumber];
  await send(null);
  const { fight } = table;
  const order = { restart: true, ...menus, hit_points: (typed === false ? fight.given_hit_points : typed) || null };
  if (chosen !== table.name || (fight.can_undo && !confirm("End this fight and start a new one?"))) return;
  if (await send({ ...order, seen: fight.revision })) {
    pick({ aim: "", pane: "roster" });
    draw();
  }
}

byId("blow").onsubmit = async (event) => {
  event.preventDefault();
  const pressed = event.submitter?.value ?? "hit";
  const verb = pressed === "half" ? "hit" : pressed;
  const { aim, saved } = table.picked;
  const harms = verb === "hit" || verb === "crit";
  const how = harms ? [byId("type").value, byId("magical").checked && "magical", pressed === "half" && "half"] : [];
  const words = [verb, byId("amount").valueAsNumber, ...how, verb !== "temp" && aim && `at ${aim}`];
  const line = words.filter((word) => word || word === 0).join(" ");
  if (await command(line, { saved: pressed === "hit" ? saved : [] }) && document.activeElement === byId("amount")) byId("amount").select();
};
byId("command").onsubmit = async (event) => {
  event.preventDefault();
  const line = byId("line").value;
  if (await send({ line }) && byId("line").value === line) byId("line").value = "";
};
byId("restart").onsubmit = (event) => {
  event.preventDefault();
  restart();
};
byId("amount").oninput = () => pick({ amount: byId("amount").value });
// The next number replaces the last.
byId("amount").onfocus = () => byId("amount").select();
byId("aim").onchange = () => aimAt(byId("aim").value);
byId("type").onchange = () => remember("type", byId("type").value);
byId("magical").checked = Boolean(recall("magical"));
byId("magical").onchange = () => remember("magical", byId("magical").checked);
for (const name of ["crits", "rules"]) {
  byId(name).onchange = () => table.fight.revision && send({ adjust: true, [name]: byId(name).value });
}
byId("hit-points").oninput = () => {
  pointsEdited = true;
  drawOptions();
  byId("pending").scrollIntoView({ block: "nearest" });
};
// With nothing to lose, the number applies at once.
byId("hit-points").onchange = () => {
  const box = byId("hit-points");
  if (table.fight.can_undo || !box.checkValidity()) return;
  send({ restart: true, ...options(), hit_points: box.valueAsNumber || null, seen: table.fight.revision });
};
for (const button of document.querySelectorAll("[data-line]")) {
  button.onclick = () => send({ line: button.dataset.line });
}
for (const button of byId("panes").children) button.onclick = () => showPane(button.value);
