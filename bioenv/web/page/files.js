// Files, the clipboard, storage and the full screen.
import { element } from "./dom.js";

const PREFIX = "bioenv/";
const DOWNLOAD_LIFE = 60_000; // milliseconds

const picker = element("picker", HTMLInputElement);

/** @param {string} suffixes */
export function openFile(suffixes) {
  picker.accept = suffixes;
  picker.click();
}

/** @param {string} name @param {PythonBytes} data */
export function saveFile(name, data) {
  const href = URL.createObjectURL(new Blob([data.toJs()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFE);
}

/** @param {Session} session @param {number} largest */
export function listenToFiles(session, largest) {
  /** @param {FileList | null | undefined} files */
  async function pass(files) {
    for (const file of Array.from(files ?? [])) {
      const data = file.size <= largest && (await file.arrayBuffer().catch(() => undefined));
      if (data) session.file(file.name, new Uint8Array(data));
      else session.file(file.name);
    }
  }
  picker.addEventListener("change", () => pass(picker.files).finally(() => (picker.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void pass(event.dataTransfer.files);
  });
}

/** @param {string} text @returns {Promise<void>} rejected if the browser refuses */
export async function copyText(text) {
  // The older way is the only one on a page without HTTPS, such as a classroom's own server.
  /** @param {ClipboardEvent} event */
  function supply(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  }
  addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  removeEventListener("copy", supply);
  if (!copied) await navigator.clipboard.writeText(text);
}

export function toggleFullScreen() {
  const page = document.documentElement;
  const change = document.fullscreenElement
    ? document.exitFullscreen()
    : page.requestFullscreen?.();
  change?.catch(() => undefined);
}

/** Each of these throws where storage is refused or full. */
export const storage = {
  /** @param {string} key */
  read: (key) => localStorage.getItem(PREFIX + key) ?? undefined,
  /** @param {string} key @param {string | undefined} text */
  write(key, text) {
    if (text === undefined) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, text);
  },
  names() {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return JSON.stringify(ours.map((key) => key.slice(PREFIX.length)));
  },
};
