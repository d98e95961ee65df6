// Write a .pyc beside the modules in a folder, with Pyodide. See bytecode.py.
const [modules, folder, imports] = process.argv.slice(2);
const { loadPyodide } = require(`${modules}/pyodide`);

const COMPILE = `
import importlib, pathlib, py_compile, sys

sys.dont_write_bytecode = True
sys.path.append("/files/lib/python3.14/site-packages")
for name in imports.split():
    importlib.import_module(name)
loaded = {
    str(getattr(module, "__file__", "")).removeprefix("/files").replace("314.zip", "3.14")
    for module in list(sys.modules.values())
}
for path in sorted(map(str, pathlib.Path("/files").rglob("*.py"))):
    shipped = path.removeprefix("/files")
    if shipped in loaded or not imports:
        undated = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(path, path + "c", shipped, doraise=True, invalidation_mode=undated)
`;

loadPyodide({ env: { PYTHONHASHSEED: "0" } })
  .then((pyodide) => {
    pyodide.mountNodeFS("/files", folder);
    pyodide.globals.set("imports", imports);
    pyodide.runPython(COMPILE);
  })
  .catch((error) => {
    console.error(error.message);
    process.exit(1);
  });
