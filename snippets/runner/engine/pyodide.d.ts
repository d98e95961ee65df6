// Pyodide's own declarations need Node's, and leave out its Emscripten module.
declare module "pyodide/pyodide.asm.mjs" {
  const createPyodideModule: unknown;
  export default createPyodideModule;
}

declare module "pyodide/pyodide.mjs" {
  export interface FileSystem {
    mkdirTree(path: string): void;
    chdir(path: string): void;
    writeFile(path: string, content: Uint8Array, options: { canOwn: boolean }): void;
  }
  export interface Pyodide {
    FS: FileSystem;
    runPython(code: string): unknown;
  }
  export function loadPyodide(options: Record<string, unknown>): Promise<Pyodide>;
}
