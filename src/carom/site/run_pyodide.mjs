// Runs a Python script in Pyodide under Node, with a folder of the host as its working directory.
// Usage: node run_pyodide.mjs PYODIDE_FOLDER STDLIB_ZIP JOB_FOLDER SCRIPT
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, job, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
// A fixed hash seed keeps the order of sets in bytecode, and so the site, the same on every build.
const pyodide = await loadPyodide({ indexURL, stdLibURL, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/job", job);
pyodide.FS.chdir("/job");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
