/** What the page and the worker say to each other. */

export const OWNER = "Python’s";

/** The archives that `scripts/site/python_files.py` packs. */
export type Archive = "interpreter" | "packages" | "library" | "data";

/** "prepare" and "run" are each answered by one "done" or one "failure". */
export type Request =
  | { kind: "archive"; name: Archive; pieces: string[] }
  | { kind: "prepare"; data: boolean }
  | { kind: "run"; job: string };

export type Stage = "unpacking" | "starting" | "running";

export type Reply =
  | { kind: "output"; type: string; text: string }
  | { kind: "done"; result: string }
  | { kind: "failure"; stage: Stage; error: string };
