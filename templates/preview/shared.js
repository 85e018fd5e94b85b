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

// Keeps the keyboard's place when the children are drawn afresh.
export function fill(id, children) {
  const parent = byId(id);
  const focused = [...parent.children].indexOf(document.activeElement);
  parent.replaceChildren(...children);
  parent.children[Math.min(focused, children.length - 1)]?.focus();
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
