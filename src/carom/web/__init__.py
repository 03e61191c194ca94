"""The page: the only package that imports `pyscript`, `pyodide` or `js`."""
