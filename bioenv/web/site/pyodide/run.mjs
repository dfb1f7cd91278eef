// node run.mjs PYODIDE SCRIPT.py NAME=FOLDER... runs a script on Pyodide, with each folder at /NAME.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [home, script, ...mounts] = process.argv.slice(2);
/** @type {typeof import("pyodide")} */
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")).href);
try {
  const python = await loadPyodide({ env: { PYTHONOPTIMIZE: "2", PYTHONDONTWRITEBYTECODE: "1" } });
  for (const mount of mounts) {
    const [name, ...folder] = mount.split("=");
    python.mountNodeFS(`/${name}`, folder.join("="));
  }
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
