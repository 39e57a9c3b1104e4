// Runs a Python script on a Pyodide under Node, with one folder mounted at /work.
// usage: node run_pyodide.mjs PYODIDE_FOLDER WORK_FOLDER SCRIPT [STANDARD_LIBRARY]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, work, script, stdLibURL] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ stdLibURL, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", work);
try {
  await pyodide.runPythonAsync(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
