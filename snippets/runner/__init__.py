"""Run the code of a page in the reader's browser. `program` and `prompt` run inside Pyodide."""
