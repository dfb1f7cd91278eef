// Runs a Python file on Pyodide: node pyodide.mjs RUNTIME_FOLDER SITE_PACKAGES SCRIPT
import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, packages, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ indexURL: runtime });
pyodide.mountNodeFS("/packages", packages);
pyodide.runPython("import sys; sys.path.append('/packages')");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  process.stderr.write(String(error));
  process.exitCode = 1;
}
