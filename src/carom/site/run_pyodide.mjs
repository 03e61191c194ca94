// Runs a Python script in Pyodide under Node, with a folder of the host as its working directory.
// Usage: node run_pyodide.mjs PYODIDE_FOLDER STDLIB_ZIP JOB_FOLDER SCRIPT
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [indexURL, stdLibURL, job, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(indexURL, "pyodide.mjs")));
const env = {
  PYTHONHASHSEED: "0", // the same source must give the same bytecode
  PYTHONNODEBUGRANGES: "1", // columns are no use in a traceback that has no source to show
};
const pyodide = await loadPyodide({ indexURL, stdLibURL, env });
pyodide.mountNodeFS("/job", job);
pyodide.FS.chdir("/job");
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
