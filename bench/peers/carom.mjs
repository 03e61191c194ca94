// Carom in Pyodide. Unlike the other engines' steps, its step includes reading every position.
export async function build(job, require) {
  const pyodide = await require(job.pyodide).loadPyodide();
  job.python_path.forEach((folder, i) => pyodide.mountNodeFS(`/lib/carom${i}`, folder));
  pyodide.globals.set("text", job.scene);
  pyodide.runPython(`
import itertools, json, sys
sys.dont_write_bytecode = True
sys.path += [f"/lib/carom{i}" for i in range(${job.python_path.length})]
from carom.scene.codec import decode
from carom.scene.kinds import Ball
from carom.sim.timeline import Timeline

timeline, frames = Timeline(decode(text)), itertools.count(1)

def step():
    timeline.seek(next(frames) / 60)
    timeline.state()

def positions(most):
    state = timeline.state()
    places = [item.position for item in state.objects.values() if isinstance(item, Ball)]
    return json.dumps(places or state.swarms["gas"].positions.T[:most].tolist())
`);
  return {
    step: pyodide.globals.get("step"),
    positions: (most) => JSON.parse(pyodide.globals.get("positions")(most)),
    extras: () => ({ heap: pyodide._module.HEAP8.length / 2 ** 20 }),
  };
}
