// What a screen reader gets: news, and an unseen button over each of the game's controls.
import { element, place, stage } from "./dom.js";

const MOST_NEWS = 5;

const news = element("news", HTMLElement);
const controls = element("controls", HTMLElement);
/** @type {Map<string, HTMLElement>} */
let buttons = new Map();
let made = 0;

/** @param {string} text */
export function announce(text) {
  news.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (news.childElementCount > MOST_NEWS) news.firstElementChild?.remove();
}

/** @param {string} name */
function newButton(name) {
  const button = Object.assign(document.createElement("div"), { id: `control-${made++}` });
  button.setAttribute("role", "button");
  button.dataset.name = name;
  return button;
}

/**
 * A button that stays is not made again, so that a screen reader keeps its place.
 * @param {string} json each control's name, label and box, and then the name of the focused one
 */
export function expose(json) {
  /** @type {[[string, string, number[]][], string]} */
  const [wanted, focused] = JSON.parse(json);
  const before = buttons;
  buttons = new Map();
  for (const [name, label, box] of wanted) {
    const button = before.get(name) ?? newButton(name);
    if (button.textContent !== label) button.textContent = label;
    place(button, box);
    buttons.set(name, button);
  }
  for (const [name, button] of before) if (!buttons.has(name)) button.remove();
  [...buttons.values()].forEach((button, index) => {
    const there = controls.children.item(index);
    if (there !== button) controls.insertBefore(button, there);
  });
  stage.setAttribute("aria-activedescendant", buttons.get(focused)?.id ?? "");
}

/** @param {string} code */
export function setLanguage(code) {
  document.documentElement.lang = code;
}
