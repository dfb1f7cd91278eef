// Loads the game, connects it to the page, and asks it for each frame.
import { element, stage } from "./dom.js";
import { download, loadFont } from "./download.js";
import { hideField, listenToFields, showField } from "./field.js";
import { copyText, listenToFiles, openFile, saveFile, storage, toggleFullScreen } from "./files.js";
import { listenToKeys, listenToPage, listenToPointer } from "./input.js";
import { LateModules } from "./late.js";
import { measure, onPicturesLost, paint, upload } from "./painter.js";
import { startPython } from "./python.js";
import { announce, expose, setLanguage } from "./reader.js";

const DOWNLOAD_SHARE = 0.9; // of the progress bar; the rest is Python's start
const SHORTEST_FRAME = 10; // milliseconds, so that a screen of 120 Hz does not double the work

const { settings, supported, say, fail } = window.welcome;
const progress = element("progress", HTMLProgressElement);
const late = new LateModules(settings.late);

/** @type {Session} */
let session;
/** @type {Worker} */
let worker;
/** Questions that were asked before the worker was made. @type {object[]} */
const early = [];

/** All that Python can do to the page. See `Page` in bioenv/web/browser/page.py. */
const page = {
  ...{ paint, upload, measure, showField, hideField, announce, expose, setLanguage },
  ...{ openFile, saveFile, toggleFullScreen, ...storage },
  address: () => location.origin + location.pathname,
  forgetLink: () => history.replaceState(null, "", location.pathname + location.search),
  /** @param {string} text */
  copyText: (text) => void copyText(text).catch(() => session.copy_failed()),
  /** @param {number} ticket @param {PythonBytes} request */
  ask(ticket, request) {
    const message = { ticket, request: request.toJs() };
    if (worker) worker.postMessage(message);
    else early.push(message);
  },
};

/** @param {Download} parts */
async function startWorker({ runtime, engine, standard, packs }) {
  const download = { runtime, engine: await engine, standard: await standard, packs: await packs };
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => {
    event.preventDefault();
    worker.terminate();
    session.worker_failed();
  };
  worker.onmessage = ({ data }) => {
    if (data.failure) worker.dispatchEvent(new ErrorEvent("error", { message: data.failure }));
    else session.answered(data.ticket, data.reply);
  };
  worker.postMessage({ download, late: late.url });
  for (const message of early.splice(0)) worker.postMessage(message);
}

function run() {
  let [last, shape] = [performance.now(), ""];
  onPicturesLost(() => session.pictures_lost());
  /** @param {number} now */
  function frame(now) {
    if (stage.hidden) return;
    requestAnimationFrame(frame);
    if (shape && now - last < SHORTEST_FRAME) return;
    /** @type {[number, number, number]} */
    const size = [stage.clientWidth || 1, stage.clientHeight || 1, devicePixelRatio];
    if (shape !== String(size)) session.resize(...size);
    session.frame(Math.max(now - last, 0) / 1000);
    [last, shape] = [now, String(size)];
  }
  frame(last);
}

/** @param {import("pyodide").PyodideAPI} python */
async function start(python) {
  say("starting");
  progress.value = 1;
  await new Promise((shown) => setTimeout(shown));
  const { Session } = python.pyimport("bioenv.web.browser.session");
  session = Session(page, navigator.language, settings.agents.join(), innerWidth, innerHeight);
  for (const listen of [listenToPage, listenToPointer, listenToKeys, listenToFields])
    listen(session);
  listenToFiles(session, settings.largestFile);
  addEventListener("error", ({ error }) => error && fail("crashed", error));
  addEventListener("unhandledrejection", ({ reason }) => fail("crashed", reason));

  element("welcome", HTMLElement).hidden = true;
  stage.hidden = false;
  stage.focus();
  session.opened(location.hash.slice(1));
  run();
  performance.mark("first frame");
}

/** What can wait until the game is on the screen. @param {Download} parts */
async function finish(parts) {
  await startWorker(parts);
  await late.prefetch().catch(() => undefined);
  worker.postMessage({ late: late.url });
  try {
    await (await navigator.serviceWorker.register("offline.js")).update();
  } catch {
    // Without HTTPS or storage there is no offline copy, and the game works all the same.
  }
}

async function main() {
  const parts = download(settings, (share) => (progress.value = share * DOWNLOAD_SHARE));
  const python = startPython(parts, late.now);
  python.catch(() => undefined); // it is awaited below, if the download succeeds
  try {
    await Promise.all([parts.packs, loadFont(false), loadFont(true)]);
  } catch (error) {
    return fail("noDownload", error);
  }
  try {
    await start(await python);
  } catch (error) {
    const tooOld = error instanceof WebAssembly.CompileError || error instanceof SyntaxError;
    return fail(tooOld ? "tooOld" : "crashed", error);
  }
  setTimeout(finish, 0, parts);
}

if (supported) void main();
