// Hosts the Python that runs a user's code, away from the page, which can end it at any moment.
// In: a request. Out: ["started" | "output" | "reply" | "failed", text].
import { loadPyodide, need } from "./runtime.js";

async function prepare() {
  const [python] = await Promise.all([loadPyodide(), need("tools", "stdlib")]);
  return python.pyimport("carom.diagnose.check.run");
}

const prepared = prepare();
prepared.catch(() => {}); // told when there is a request to answer

self.onmessage = async ({ data: [request, ...groups] }) => {
  try {
    const runner = await prepared;
    await need(...groups);
    postMessage(["started", ""]);
    postMessage(["reply", runner.respond(request, (text) => postMessage(["output", text]))]);
  } catch (error) {
    postMessage(["failed", String(error)]);
  }
};
