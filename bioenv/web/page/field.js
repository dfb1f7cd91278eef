// A real text field over the one that the game draws. It brings accents, the clipboard and a
// phone's keyboard.
import { element, place, stage } from "./dom.js";

const line = element("line", HTMLInputElement);
const lines = element("lines", HTMLTextAreaElement);

/** @type {HTMLInputElement | HTMLTextAreaElement | undefined} */
export let field;

/**
 * Python counts letters, where JavaScript counts an emoji as two.
 * @param {string} json the text, label, caret, anchor, whether it has many lines, and the box
 */
export function showField(json) {
  const [text, label, caret, anchor, multiline, box] = JSON.parse(json);
  const wanted = multiline ? lines : line;
  if (field !== wanted) {
    hideField();
    field = wanted;
    field.hidden = false;
  }
  place(field, box);
  field.setAttribute("aria-label", label);
  if (document.activeElement !== field || field.value !== text) {
    field.value = text;
    const [start, end] = [Math.min(caret, anchor), Math.max(caret, anchor)];
    const units = (/** @type {number} */ letters) => [...text].slice(0, letters).join("").length;
    field.focus({ preventScroll: true });
    field.setSelectionRange(units(start), units(end));
  }
}

export function hideField() {
  if (!field) return;
  stage.focus();
  field.hidden = true;
  field = undefined;
}

/** @param {Session} session */
export function listenToFields(session) {
  for (const input of [line, lines]) {
    const letters = (/** @type {number | null} */ units) =>
      [...input.value.slice(0, units ?? 0)].length;
    input.addEventListener("input", () =>
      session.edited(input.value, letters(input.selectionEnd), letters(input.selectionStart)),
    );
  }
}
