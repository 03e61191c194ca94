"""Reaches the page's own Python."""

PYODIDE = """(await (await import(
  `./${JSON.parse(document.getElementById("carom-plan").textContent).app}/static/runtime.js`
)).started)"""


def run_python(carom, code):
    return carom.evaluate(f"async (code) => {PYODIDE}.runPython(code)", code)


def heap_bytes(carom):
    return carom.evaluate(f"async () => {PYODIDE}._module.HEAP8.length")
