// Draws the turn order, in which targets are selected, and takes initiative.
import { useButton } from "/creature.js";
import { draw, drawers, pick, select, send, table } from "/orders.js";
import { byId, element, fill, meter, say, toggle } from "/shared.js";

const toggled = (seats, seat) => (seats.includes(seat) ? seats.filter((each) => each !== seat) : [...seats, seat]);
const living = () => table.fight.roster.filter((row) => row.seat !== null && row.alive).map((row) => row.seat);

drawers.push((before, order) => {
  const { fight } = table;
  const { roster = [], begun, rolled } = fight;
  byId("play").classList.toggle("with-roster", roster.length > 0);
  if (begun !== before.begun) byId("setup").open = !begun;
  byId("roll").textContent = rolled ? "Roll again" : "Roll initiative";
  byId("roll").className = rolled ? "" : "primary";
  byId("round").textContent = `Round ${fight.round}`;
  byId("all").ariaPressed = roster.length > 0 && living().length > 1 && living().every((seat) => table.picked.selected.includes(seat));
  say("arrival", fight.arrival ?? "");
  say("to-come", fight.to_come?.join("\n") ?? "");
  fill("turns", roster.map(item));
  offerRemoval();
  const moved = fight.turn !== before.turn || fight.round !== before.round;
  if (moved && begun) requestAnimationFrame(showCurrent);
  else if (order?.to?.length === 1) requestAnimationFrame(() => byId(`seat-${order.to[0]}`)?.scrollIntoView({ block: "nearest" }));
});

export const showCurrent = () => byId("turns").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });

function item(row) {
  const { acting, actions, in_a_row: alike } = table.fight;
  const count = element("span", { className: "count" }, row.count ?? "");
  const controls = row.seat === null ? [otherTurn(row, count)] : creatureTurn(row, count);
  const buttons = row.current ? actions.map((each) => useButton(each, acting)) : [];
  if (row.current && alike.length > 1) {
    buttons.push(element("button", { className: "ends", onclick: () => send({ line: "end", to: alike }) }, `End all ${alike.length} turns`));
  }
  const uses = buttons.length ? [element("div", { className: "row uses" }, ...buttons)] : [];
  const properties = { className: row.alive ? "" : "dead", ariaCurrent: row.current ? "true" : null };
  return element("li", properties, element("div", row.seat === null ? {} : { id: `seat-${row.seat}` }, ...controls), ...uses);
}

// A tap on a player puts the name in the form, to be corrected or removed.
function otherTurn({ name, note, count: number, is_player: isPlayer }, count) {
  const words = element("span", {}, name, " ", element("small", {}, isPlayer ? "player" : note));
  if (!isPlayer) return element("p", { className: "turn" }, count, words);
  const onclick = () => {
    byId("setup").open = true;
    byId("player").value = name;
    byId("count").value = number;
    offerRemoval();
    byId("join").scrollIntoView({ block: "nearest" });
  };
  return element("button", { className: "turn", onclick }, count, words);
}

// A tap selects this one alone, and its box adds it to the others. An area does not take in whoever merely has the turn.
function creatureTurn({ name, note, seat, alive, left, most, armor_class: armor, is_new: isNew }, count) {
  const { selected, saved, byTurn } = table.picked;
  const ticked = byTurn ? [] : selected;
  const isSelected = selected.includes(seat);
  const words = element("span", {}, element("b", {}, name), ...(isNew ? [" ", element("mark", {}, "new")] : []));
  const numbers = element("span", { className: "points" }, most ? `${left}/${most}` : "");
  const notes = element("small", {}, [alive && armor && `AC ${armor}`, note].filter(Boolean).join(" · "));
  const main = toggle(isSelected, () => choose([seat]), count, words, numbers, notes, ...(most && alive ? [meter(left, most)] : []));
  main.className = "turn";
  if (!alive) return [main];
  const box = element("input", { type: "checkbox", checked: ticked.includes(seat), ariaLabel: `Target ${name}` });
  box.onchange = () => choose(toggled(ticked, seat).filter((each) => living().includes(each)));
  const save = toggle(saved.includes(seat), () => {
    pick({ saved: toggled(saved, seat) });
    draw();
  }, saved.includes(seat) ? "Saved" : "Failed");
  Object.assign(save, { ariaLabel: `${name} saved`, className: "save" });
  return [main, ...(isSelected && selected.length > 1 ? [save] : []), element("label", {}, box)];
}

function choose(seats) {
  select(seats);
  say("refusal", "");
  draw();
  send(null);
}

function offerRemoval() {
  const name = byId("player").value.trim().toLowerCase();
  const known = Boolean(table.fight.roster?.some((row) => row.is_player && row.name.toLowerCase() === name));
  byId("leave").hidden = !known;
  byId("add").textContent = known ? "Set" : "Add";
}

byId("all").onclick = () => choose(byId("all").ariaPressed === "true" ? [] : living());
byId("roll").onclick = () => send({ line: table.fight.rolled ? "initiative again" : "initiative" });
byId("player").oninput = offerRemoval;
byId("join").onsubmit = async (event) => {
  event.preventDefault();
  const name = byId("player").value.trim();
  // Quotes keep a number in a name from being read as its initiative.
  const line = `initiative ${/\d/.test(name) ? `"${name}"` : name} ${event.submitter === byId("leave") ? "off" : byId("count").value}`;
  if (!await send({ line })) return;
  byId("join").reset();
  offerRemoval();
  if (!table.fight.begun) byId("player").focus();
};
