// Starts Python with bioenv in it, for the page and for its worker.

const PACKAGES = "/site-packages";

/** @param {Blob | Promise<Blob>} gzipped */
async function gunzip(gzipped) {
  const stream = (await gzipped).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** Frees it now, where the browser can, since it may be minutes until the next collection. @param {ArrayBuffer} buffer */
function release(buffer) {
  if ("transfer" in buffer) buffer.transfer(0);
}

/**
 * A pack is a line of JSON with each file's name and length, and then the files.
 * @param {Blob} pack
 * @returns {Promise<[string, Uint8Array<ArrayBuffer>][]>}
 */
async function unpack(pack) {
  const bytes = new Uint8Array(await gunzip(pack));
  let end = bytes.indexOf(10) + 1;
  /** @type {[string, number][]} */
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  /** @type {[string, Uint8Array<ArrayBuffer>][]} */
  const files = index.map(([name, length]) => [name, bytes.slice(end, (end += length))]);
  release(bytes.buffer);
  return files;
}

/**
 * @param {Download} download
 * @param {() => Uint8Array} fetchNow gets the modules that are left for later
 */
export async function startPython({ runtime, engine, standard, packs }, fetchNow) {
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, library] = await Promise.all([
    /** @type {Promise<typeof import("pyodide")>} */ (import(`${runtime}pyodide.js`)),
    import(`${runtime}pyodide.asm.js`),
    gunzip(engine),
    gunzip(standard),
  ]);
  // Pyodide would wait for ever on an engine that this browser cannot compile.
  if (!WebAssembly.validate(wasm)) throw new WebAssembly.CompileError("pyodide.asm.wasm");

  // Pyodide fetches these two by itself. Handing them over lets any host serve them compressed.
  /** @type {Record<string, BodyInit | undefined>} */
  const ready = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": library };
  const realFetch = globalThis.fetch;
  globalThis.fetch = async (url, options) => {
    const body = ready[String(url).slice(runtime.length)];
    const headers = { "Content-Type": "application/wasm" };
    return body ? new Response(body, { headers }) : realFetch(url, options);
  };
  const python = await loadPyodide({
    indexURL: runtime,
    createPyodideModule,
    lockFileURL: `${runtime}pyodide-lock.json`,
    env: { PYTHONOPTIMIZE: "2" },
  }).finally(() => (globalThis.fetch = realFetch));
  [wasm, library].forEach(release);

  for (const [name, bytes] of (await Promise.all((await packs).map(unpack))).flat()) {
    const path = `${PACKAGES}/${name}`;
    python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    python.FS.writeFile(path, bytes, /** @type {object} */ ({ canOwn: true }));
  }
  python.pyimport("sys").path.append(PACKAGES);
  python.pyimport("prelude").prepare(fetchNow);
  return python;
}
