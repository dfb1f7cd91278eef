/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

/** @param {HTMLElement} target @param {number[]} box left, top, width and height */
export function place(target, box) {
  const [left, top, width, height] = box.map((side) => `${side}px`);
  Object.assign(target.style, { left, top, width, height });
}

export const stage = element("stage", HTMLElement);
