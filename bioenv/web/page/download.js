// Fetching what the first frame needs, and saying how far that has got.

/** @param {string} url */
export async function request(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url}: ${response.status}`);
  return response;
}

/**
 * @param {Settings} settings
 * @param {(share: number) => void} onProgress
 * @returns {Promise<Download>}
 */
export async function download(settings, onProgress) {
  const parts = [settings.engine, ...settings.packs];
  const total = parts.reduce((sum, part) => sum + part.bytes, 0);
  let arrived = 0;

  /** @param {Part} part */
  async function fetchPart(part) {
    const counter = new TransformStream({
      transform(chunk, out) {
        arrived += chunk.length;
        onProgress(arrived / total);
        out.enqueue(chunk);
      },
    });
    const response = await request(part.url);
    const blob = await new Response(response.body?.pipeThrough(counter)).blob();
    if (blob.size !== part.bytes) throw new Error(`${part.url} is incomplete.`);
    return blob;
  }

  const [engine, ...packs] = await Promise.all(parts.map(fetchPart));
  return { runtime: new URL(settings.runtime, location.href).href, engine, packs };
}

/** @param {boolean} bold */
export async function loadFont(bold) {
  const url = new URL(`Inter-${bold ? "Bold" : "Medium"}.otf`, import.meta.url);
  const face = new FontFace("Inter", `url("${url}")`, { weight: bold ? "700" : "500" });
  document.fonts.add(await face.load());
}
