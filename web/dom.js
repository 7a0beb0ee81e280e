// Small helpers for the document. Text only ever enters it as text.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} type
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/** Leaves equal text alone, or screen readers would say it again. @param {string} id @param {string | number} text */
export function write(id, text) {
  const element = byId(id);
  if (element.textContent !== String(text)) element.textContent = String(text);
}

/** Leaves an equal value alone, or the caret would move. @param {{value: string}} control @param {string} value */
export function fill(control, value) {
  if (control.value !== value) control.value = value;
}

/** @param {string | number} value */
export function button(value) {
  return Object.assign(document.createElement("button"), { type: "button", value: String(value) });
}

/** Calls `action` with the value of any button that is pressed within. @param {string} id @param {(value: string, event: MouseEvent) => void} action */
export function onPress(id, action) {
  byId(id).addEventListener("click", (event) => {
    const pressed = event.target instanceof Element && event.target.closest("button");
    if (pressed) action(pressed.value, event);
  });
}

/** Whether any part of an element is between the top and the bottom of the window. @param {Element} element */
export function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top < innerHeight && bottom > 0;
}
