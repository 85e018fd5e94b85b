// Draws the selected creature: its phases, gauges, states, uses and conditions.
import { command, draw, drawers, followFight, pick, send, table } from "/orders.js";
import { byId, element, fill, meter, say, toggle } from "/shared.js";

const remark = (text) => (text ? [" ", element("small", {}, text)] : []);
const timeLeft = (name) => remark(Object.hasOwn(table.fight.time_left, name) && table.fight.time_left[name]);

drawers.push((before) => {
  const { fight } = table;
  const { health = "", facts = [], selected = [] } = fight;
  // A boss's block is open at first, since it changes as the fight goes on.
  if (!before.revision) byId("statistics").open = Boolean(fight.is_encounter || fight.phases?.length || fight.states?.length);
  byId("play").dataset.selected = ["none", "one"][selected.length] ?? "several";
  byId("who").textContent = fight.is_encounter ? fight.selected_names : "Target";
  say("health", selected.length > 1 ? "" : health);
  fill("facts", facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
  drawCourse(fight);
  drawGauges(fight);
  drawStates(fight);
  drawUses(fight);
  drawConditions(fight);
});

function drawCourse({ phases = [], phase, loot = [], next_phase: next, loot_heading: heading = "" }) {
  byId("course").hidden = !phases.length;
  fill("phases", phases.map((name, index) => (
    element("li", { className: index < phase ? "past" : "", ariaCurrent: index === phase ? "step" : null }, name)
  )));
  say("next-phase", next ? `Next: ${next}.` : "");
  byId("spoils").hidden = !loot.length;
  say("loot-heading", heading);
  fill("loot", loot.map((line) => element("li", {}, line)));
}

export function aimAt(aim) {
  pick({ aim });
  draw();
}

function drawGauges({ gauges = [], alive, selected = [] }) {
  const within = gauges.filter((each) => each.reachable);
  if (alive && selected.length === 1 && !within.some((each) => each.target === table.picked.aim)) pick({ aim: within[0]?.target ?? "" });
  fill("gauges", gauges.map((gauge) => {
    const { label, left, most, reachable, target } = gauge;
    const waiting = !target && !reachable && alive;
    const note = waiting ? (left ? "not yet active" : "empty") : gauge.note;
    const name = element("span", { className: left ? "" : "gone" }, label, " ", element("small", {}, note));
    const button = toggle(reachable && target === table.picked.aim, () => aimAt(target), name, meter(left, most), element("b", {}, `${left}/${most}`));
    return Object.assign(button, { disabled: !reachable });
  }));
}

function drawStates({ states = [], alive }) {
  byId("switches").hidden = !states.length;
  fill("states", states.map(([name, on]) => {
    const button = toggle(on, () => command(`${name} ${on ? "off" : "on"}`), name, ...timeLeft(name));
    return Object.assign(button, { disabled: !alive });
  }));
}

export function useButton([name, usable, switches, left, line, , , takesSlot], seat) {
  const onclick = async () => {
    const level = takesSlot && byId("slot").value;
    if (await send({ line: level ? `${line} at level ${level}` : line, to: [seat] })) byId("slot").value = "";
  };
  const className = usable && left.startsWith("ready") ? "ready" : "";
  return element("button", { onclick, className, disabled: !usable }, name, ...remark(left), ...remark(switches));
}

function drawUses({ entries = [], spent = [], slot_levels: levels = [], alive, selected }) {
  byId("uses").hidden = !entries.length;
  const groupOf = (entry) => entry[5];
  fill("entries", [...new Set(["", ...entries.map(groupOf)])].flatMap((group) => [
    ...(group ? [element("h3", {}, group)] : []),
    ...entries.filter((each) => groupOf(each) === group).map((each) => useButton(each, selected[0])),
  ]));
  fill("spent", spent.map((name) => element("button", { className: "quiet", onclick: () => command(`restore ${name}`) }, `Restore ${name}`)));
  for (const button of byId("uses").querySelectorAll("button")) button.disabled ||= !alive;
  byId("slot").hidden = !levels.length;
  fill("slot", [new Option("Cast with the lowest slot", ""), ...levels.map((level) => new Option(`Cast at level ${level}`, level))]);
}

function drawConditions({ conditions = [], exhaustion, alive }) {
  const buttons = conditions.flatMap(([name, on]) => {
    const button = toggle(on, () => (on ? command(`"${name}" off`) : impose(name)), name, ...(on ? timeLeft(name) : []));
    if (name !== "exhaustion" || !on) return [button];
    button.firstChild.after(` ${exhaustion}`);
    const step = (sign, ariaLabel) => element("button", { ariaLabel, onclick: () => command(`exhaustion ${sign}1`) }, sign);
    return [button, step("−", "One level less"), step("+", "One level more")];
  });
  for (const button of buttons) button.disabled = !alive;
  fill("conditions", buttons);
}

// Those who have saved are spared.
async function impose(name) {
  const rounds = byId("rounds").value;
  const duration = rounds && ` for ${rounds} round${rounds === "1" ? "" : "s"}`;
  const { selected, saved } = table.picked;
  const to = selected.filter((seat) => !saved.includes(seat));
  if (saved.length && !to.length) say("refusal", "They have all saved.");
  else if (await send({ line: `"${name}" on${duration}`, to })) byId("rounds").value = "";
}

byId("statistics").ontoggle = () => byId("statistics").open && followFight();
// The frame is as tall as the block in it.
addEventListener("load", () => {
  const { body, documentElement } = byId("current").contentDocument;
  body.className = "in-play";
  const fit = () => byId("current").height = Math.ceil(documentElement.getBoundingClientRect().height);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(body);
});
