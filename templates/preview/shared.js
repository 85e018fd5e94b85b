export const byId = (id) => document.getElementById(id);

// Children that are strings become text, never markup.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function toggle(pressed, onclick, ...children) {
  const button = element("button", { type: "button", onclick }, ...children);
  button.setAttribute("aria-pressed", pressed);
  return button;
}

// The numbers stand beside it, so a screen reader passes over it.
export const meter = (left, most) => (
  element("meter", { max: most, low: most / 4, high: most / 2 + 0.01, optimum: most, value: left, ariaHidden: "true" })
);

// Keeps the keyboard's place when the children are drawn afresh.
export function fill(id, children) {
  const parent = byId(id);
  const controls = () => [...parent.querySelectorAll("button, input")];
  const { activeElement: had } = document;
  const focused = controls().indexOf(had);
  parent.replaceChildren(...children);
  if (focused < 0) return;
  const same = controls().find((each) => had.ariaLabel && each.ariaLabel === had.ariaLabel);
  (same ?? controls()[focused] ?? controls().at(-1))?.focus({ preventScroll: true });
}

// The frame runs no script and reaches no other site, so a monster's markup goes only there.
export function fillFrame(id, { css, body }) {
  const frame = byId(id).contentDocument;
  const style = frame.querySelector("style");
  if (style.textContent !== css) style.textContent = css;
  frame.body.innerHTML = body;
}

export function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

// What a tab keeps through a reload.
export const remember = (name, value) => sessionStorage.setItem(name, JSON.stringify(value));
export const recall = (name) => JSON.parse(sessionStorage.getItem(name));

// Null if the server is gone or refuses.
export async function ask(address, question, signal) {
  try {
    const response = await fetch(address, { method: "POST", body: JSON.stringify(question), signal });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
