// Passes the pointer, the keys, the link and the screen's size on to Python.
import { stage } from "./dom.js";
import { field } from "./field.js";

const LINE_HEIGHT = 20;
const ECHO = 500; // milliseconds within which a click belongs to the press before it

/** @param {Session} session */
export function listenToPointer(session) {
  let releasedAt = -Infinity;
  /** @param {string} phase @param {PointerEvent} event */
  function pass(phase, event) {
    if (!event.isPrimary) return;
    session.pointer(phase, event.clientX, event.clientY, event.pointerType === "touch");
  }
  stage.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || event.target === field) return;
    stage.setPointerCapture(event.pointerId);
    pass("down", event);
  });
  stage.addEventListener("pointerup", (event) => {
    if (event.button !== 0 || event.target === field) return;
    releasedAt = event.timeStamp;
    pass("up", event);
  });
  stage.addEventListener("pointermove", (event) => pass("move", event));
  stage.addEventListener("pointercancel", (event) => pass("cancel", event));
  stage.addEventListener("pointerleave", (event) => pass("leave", event));
  addEventListener("blur", () => session.pointer("cancel", -1, -1, false));
  // A press elsewhere must not take the keyboard from a field.
  stage.addEventListener("mousedown", (event) => {
    if (field && event.target !== field) event.preventDefault();
  });
  stage.addEventListener("contextmenu", (event) => {
    if (event.target !== field) event.preventDefault();
  });
  stage.addEventListener("click", ({ target, timeStamp }) => {
    const name = target instanceof HTMLElement && target.dataset.name;
    if (name && timeStamp - releasedAt > ECHO) session.activated(name);
    releasedAt = -Infinity;
  });
  stage.addEventListener("wheel", (event) => {
    if (event.ctrlKey || event.target === field) return; // Ctrl zooms the page
    const unit = [1, LINE_HEIGHT, stage.clientHeight][event.deltaMode];
    session.wheel(event.clientX, event.clientY, event.deltaY * unit);
  });
}

/** @param {Session} session */
export function listenToKeys(session) {
  addEventListener("keydown", (event) => {
    if (event.isComposing || stage.hidden) return;
    const [ctrl, alt] = [event.ctrlKey || event.metaKey, event.altKey];
    if (session.key(event.key, event.code, ctrl, alt, event.shiftKey)) event.preventDefault();
  });
  addEventListener("paste", ({ clipboardData }) => {
    if (!field && clipboardData) session.pasted(clipboardData.getData("text/plain"));
  });
}

/** @param {Session} session */
export function listenToPage(session) {
  const [finger, calm] = ["(pointer: coarse)", "(prefers-reduced-motion: reduce)"].map((query) =>
    matchMedia(query),
  );
  const prefer = () => session.prefer(finger.matches, calm.matches);
  finger.onchange = calm.onchange = prefer;
  prefer();
  addEventListener("hashchange", () => session.opened(location.hash.slice(1)));
  addEventListener("beforeunload", (event) => {
    if (!stage.hidden && !session.may_close()) event.preventDefault();
  });
}
