// Sends the Play view's commands, and holds what the page has selected. The rules are all on the server.
import { ask, byId, fillFrame, recall, remember, say } from "/shared.js";

const NO_ANSWER = "The preview did not answer. Check what happened before you try again.";
const nothing = () => ({ aim: "", selected: [], saved: [], byTurn: false, amount: "", pane: "roster" });

// `picked` is kept for each fight, through a reload. `byTurn`: the target is one only because its turn has come.
export const table = { name: "", look: {}, fight: {}, picked: nothing() };
// Each is called with the fight as it was, and the order that changed it, if any.
export const drawers = [];
let sent = Promise.resolve();

// One that is only renamed keeps its fight, and the aim.
export function chooseFight(name, renamed, styleAndTheme) {
  table.look = styleAndTheme;
  if (name === table.name) return;
  table.name = name;
  if (renamed) return pick({});
  table.picked = recall(`picked ${name}`) ?? nothing();
  say("refusal", "");
  draw({});
}

// Catches up with a save, or with another tab.
export function followFight() {
  if (table.name && !byId("play").hidden) send(null);
}

export function pick(changes) {
  remember(`picked ${table.name}`, Object.assign(table.picked, changes));
}

export function draw(fight = table.fight, order = null) {
  const before = table.fight;
  table.fight = fight;
  for (const drawer of drawers) drawer(before, order);
}

// One at a time, so that quick taps arrive in order. Gives whether the order was carried out.
export function send(order) {
  const monster = table.name;
  sent = sent.then(async () => {
    const { aim, selected } = table.picked;
    const block = byId("statistics").open ? table.look : null;
    const answer = await ask("/fight", { monster, aim, selected, block, ...order });
    if (monster !== table.name) return false;
    const { fight } = table;
    if (order || answer?.refusal || !fight.revision) say("refusal", answer ? answer.refusal : NO_ANSWER);
    if (!answer) return false;
    const others = `${answer.selected ?? []}` !== `${selected}` && answer.is_encounter;
    const moved = fight.revision && answer.is_encounter && (answer.turn !== fight.turn || answer.round !== fight.round);
    // A tap that was made meanwhile stands.
    if (selected === table.picked.selected) {
      if (others) select(answer.selected);
      if (others || moved) pick({ byTurn: `${answer.selected}` === `${answer.acting}` });
      if (answer.restored_saved?.length) pick({ saved: answer.restored_saved });
    }
    if (answer.restored_aim != null) pick({ aim: answer.restored_aim });
    if (answer.block) fillFrame("current", answer.block);
    // Drawing for nothing would close an open menu.
    const stamp = ({ revision, outdated, selected }) => JSON.stringify([revision, outdated, selected]);
    if (order || stamp(answer) !== stamp(fight)) draw(answer, order);
    return !answer.refusal;
  });
  return sent;
}

export function select(seats) {
  const saved = seats.length > 1 ? table.picked.saved.filter((seat) => seats.includes(seat)) : [];
  pick({ selected: [...seats].sort((a, b) => a - b), saved, byTurn: false, aim: "" });
}

// Sends a command to the creatures that are selected now.
export const command = (line, more) => send({ line, to: table.picked.selected, ...more });
