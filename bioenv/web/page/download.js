// Fetching what the first frame needs, and saying how far that has got.

/**
 * Python's own parts come first, so that it can start while the packs are on their way.
 * @param {Settings} settings
 * @param {(share: number) => void} onProgress
 * @returns {Download}
 */
export function download(settings, onProgress) {
  const parts = [settings.engine, settings.standard, ...settings.packs];
  const total = parts.reduce((sum, part) => sum + part.bytes, 0);
  let arrived = 0;

  /** Not `fetch`, whose stream would stand still while Python starts. @param {Part} part */
  async function get(part) {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "blob" });
    let counted = 0;
    request.onprogress = ({ loaded }) => {
      [arrived, counted] = [arrived + loaded - counted, loaded];
      onProgress(arrived / total);
    };
    request.open("GET", part.url);
    request.send();
    await new Promise((ended) => (request.onloadend = ended));
    if (request.response?.size === part.bytes) return /** @type {Blob} */ (request.response);
    throw new Error(`${part.url} did not arrive whole (status ${request.status}).`);
  }

  const [engine, standard] = [get(settings.engine), get(settings.standard)];
  const packs = Promise.all([engine, standard]).then(() => Promise.all(settings.packs.map(get)));
  return { runtime: new URL(settings.runtime, location.href).href, engine, standard, packs };
}

/** @param {boolean} bold */
export async function loadFont(bold) {
  const url = new URL(`Inter-${bold ? "Bold" : "Medium"}.otf`, import.meta.url);
  const face = new FontFace("Inter", `url("${url}")`, { weight: bold ? "700" : "500" });
  document.fonts.add(await face.load());
}
