// Every control writes a tracker command. The rules are all on the server.
import { ask, byId, element, fill, fillFrame, recall, remember, say, toggle } from "/shared.js";

const NO_ANSWER = "The preview did not answer. Check what happened before you try again.";
let monster = "";
let target = "";
let fight = {};
let look = {};
let pointsEdited = false;
let sent = Promise.resolve();

// A monster that is only renamed keeps its fight, and the aim.
export function chooseFight(name, renamed, styleAndTheme) {
  look = styleAndTheme;
  if (name === monster) return;
  monster = name;
  if (renamed) return aim(target);
  target = recall(`aim ${name}`) ?? "";
  pointsEdited = false;
  say("refusal", "");
  draw({});
}

// Catches up with a save, or with another tab.
export function followFight() {
  if (monster && !byId("play").hidden) send(null);
}

// One at a time, so that quick taps arrive in order. Gives whether the order was carried out.
function send(order) {
  const whole = { monster, aim: target, ...order };
  sent = sent.then(async () => {
    const answer = await ask("/fight", { ...whole, block: byId("statistics").open ? look : null });
    if (whole.monster !== monster) return false;
    if (order || answer?.refusal || !fight.gauges) say("refusal", answer ? answer.refusal : NO_ANSWER);
    if (!answer) return false;
    if (order?.line || order?.restart) pointsEdited = false;
    if (answer.restored_aim != null) aim(answer.restored_aim);
    if (answer.block) fillFrame("current", answer.block);
    // Drawing for nothing would close an open menu.
    if (order || answer.revision !== fight.revision || answer.outdated !== fight.outdated) draw(answer);
    // The answer takes room at the foot of the screen, where the controls in use may be.
    if (order?.line) document.activeElement.closest("form, .row")?.scrollIntoView({ block: "nearest" });
    return !answer.refusal;
  });
  return sent;
}

function aim(at) {
  target = at;
  remember(`aim ${monster}`, at);
}

function draw(answer) {
  // A boss's block is open at first, since it changes as the fight goes on.
  if (!fight.gauges) byId("statistics").open = Boolean(answer.phases?.length || answer.states?.length);
  fight = answer;
  const { health = "", facts = [], types = [], log = [] } = fight;
  say("health", health);
  say("latest", log.at(-1)?.[1].map(({ text }) => text).join("\n") ?? "");
  say("outdated", fight.outdated ? `The file has changed. This fight goes on with ${fight.name} as it began.` : "");
  for (const control of document.querySelectorAll("#blow button, [data-line]")) control.disabled = !fight.alive;
  byId("undo").disabled = !fight.can_undo;
  byId("heal").textContent = fight.is_object ? "Repair" : "Heal";
  byId("temp").hidden = fight.has_pool === false;
  drawCourse();
  drawGauges();
  drawSwitches();
  drawConditions();
  drawOptions();
  fill("facts", facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  const type = types.includes(recall("type")) ? recall("type") : "slashing";
  fill("type", types.map((name) => element("option", { selected: name === type }, name)));
  fill("log", [...log].reverse().map(([line, events]) => element(
    "li", {}, element("code", {}, line), ...events.map(({ kind, text }) => element("p", { className: kind }, text)),
  )));
}

function drawCourse() {
  const { phases = [], phase, loot = [] } = fight;
  byId("course").hidden = !phases.length;
  fill("phases", phases.map((name, index) => (
    element("li", { className: index < phase ? "past" : "", ariaCurrent: index === phase ? "step" : null }, name)
  )));
  say("next-phase", fight.next_phase ? `Next: ${fight.next_phase}.` : "");
  byId("spoils").hidden = !loot.length;
  say("loot-heading", fight.loot_heading ?? "");
  fill("loot", loot.map((line) => element("li", {}, line)));
}

const remark = (text) => (text ? [" ", element("small", {}, text)] : []);
const timeLeft = (name) => remark(Object.hasOwn(fight.time_left, name) && fight.time_left[name]);

function drawSwitches() {
  const { states = [], entries = [] } = fight;
  byId("switches").hidden = !states.length;
  fill("states", states.map(([name, on]) => {
    const button = toggle(on, () => send({ line: `${name} ${on ? "off" : "on"}` }), name, ...timeLeft(name));
    return Object.assign(button, { disabled: !fight.alive });
  }));
  byId("uses").hidden = !entries.length;
  fill("entries", entries.map(([name, usable, switches]) => {
    const onclick = () => send({ line: `use ${name}` });
    return element("button", { onclick, disabled: !usable || !fight.alive }, name, ...remark(switches));
  }));
}

function drawGauges() {
  const { gauges = [] } = fight;
  const within = gauges.filter((each) => each.reachable).map((each) => each.target);
  if (fight.alive && !within.includes(target)) aim(within[0] ?? "");
  fill("gauges", gauges.map((gauge) => {
    const { label, left, most, reachable } = gauge;
    const waiting = !gauge.target && !reachable && fight.alive;
    const note = waiting ? (left ? "not yet active" : "empty") : gauge.note;
    const choose = () => {
      aim(gauge.target);
      drawGauges();
    };
    const meter = element("meter", { max: most, low: most / 4, high: most / 2 + 0.01, optimum: most, value: left });
    const name = element("span", { className: left ? "" : "gone" }, label, " ", element("small", {}, note));
    const button = toggle(reachable && gauge.target === target, choose, name, meter, element("b", {}, `${left}/${most}`));
    button.disabled = !reachable;
    return button;
  }));
}

function drawConditions() {
  const { conditions = [], exhaustion } = fight;
  const buttons = conditions.flatMap(([name, on]) => {
    const button = toggle(on, () => (on ? send({ line: `"${name}" off` }) : impose(name)), name, ...timeLeft(name));
    if (name !== "exhaustion" || !on) return [button];
    button.firstChild.after(` ${exhaustion}`);
    const step = (sign, ariaLabel) => element("button", { ariaLabel, onclick: () => send({ line: `exhaustion ${sign}1` }) }, sign);
    return [button, step("−", "One level less"), step("+", "One level more")];
  });
  for (const button of buttons) button.disabled = !fight.alive;
  fill("conditions", buttons);
}

async function impose(name) {
  const rounds = byId("rounds").value;
  const duration = rounds && ` for ${rounds} round${rounds === "1" ? "" : "s"}`;
  if (await send({ line: `"${name}" on${duration}` })) byId("rounds").value = "";
}

// These always show what the fight uses, except for hit points that are being typed.
function drawOptions() {
  for (const name of ["crits", "rules"]) if (fight[name]) byId(name).value = fight[name];
  if (!pointsEdited) byId("hit-points").value = fight.hit_points ?? "";
  byId("hit-points").disabled = fight.hit_points === null;
  const waits = pointsEdited && fight.can_undo;
  say("pending", waits ? `This fight began with ${fight.hit_points} hit points. Press New fight to change them.` : "");
}

function options() {
  return { crits: byId("crits").value, rules: byId("rules").value };
}

async function restart() {
  const [chosen, menus, typed] = [monster, options(), pointsEdited && byId("hit-points").valueAsNumber];
  await send(null);
  const order = { restart: true, ...menus, hit_points: (typed === false ? fight.given_hit_points : typed) || null };
  if (chosen !== monster || (fight.can_undo && !confirm("End this fight and start a new one?"))) return;
  if (await send({ ...order, seen: fight.revision })) {
    aim("");
    drawGauges();
  }
}

byId("blow").onsubmit = async (event) => {
  event.preventDefault();
  const verb = event.submitter?.value ?? "hit";
  const harms = verb === "hit" || verb === "crit";
  const how = harms ? [byId("type").value, ...["magical", "half"].filter((word) => byId(word).checked)] : [];
  const line = [verb, byId("amount").valueAsNumber, ...how, verb !== "temp" && target && `at ${target}`];
  if (!await send({ line: line.filter((word) => word || word === 0).join(" ") })) return;
  if (harms) byId("half").checked = false;
  if (document.activeElement === byId("amount")) byId("amount").select();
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
byId("statistics").ontoggle = () => byId("statistics").open && followFight();
// The frame is as tall as the block in it.
addEventListener("load", () => {
  const { body, documentElement } = byId("current").contentDocument;
  body.className = "in-play";
  const fit = () => byId("current").height = Math.ceil(documentElement.getBoundingClientRect().height);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(body);
});
byId("type").onchange = () => remember("type", byId("type").value);
byId("magical").checked = Boolean(recall("magical"));
byId("magical").onchange = () => remember("magical", byId("magical").checked);
for (const name of ["crits", "rules"]) {
  byId(name).onchange = () => fight.gauges && send({ adjust: true, [name]: byId(name).value });
}
byId("hit-points").oninput = () => {
  pointsEdited = true;
  drawOptions();
  byId("pending").scrollIntoView({ block: "nearest" });
};
// With nothing to lose, the number applies at once.
byId("hit-points").onchange = () => {
  const box = byId("hit-points");
  if (fight.can_undo || !box.checkValidity()) return;
  send({ restart: true, ...options(), hit_points: box.valueAsNumber || null, seen: fight.revision });
};
for (const button of document.querySelectorAll("[data-line]")) {
  button.onclick = () => send({ line: button.dataset.line });
}
