/** Jupyter's file format, nbformat 4: as much of it as saving and loading the homework needs. */
import type { Piece } from "../boxes/output";

export interface Cell {
  id: string;
  cell_type: string;
  source: string;
  outputs?: object[];
}

export interface Notebook {
  cells: Cell[];
}

/** A cell of a student's file. Some editors give cells new ids, but leave their metadata. */
export interface FoundCell {
  names: unknown[];
  type: unknown;
  source: string;
}

/** The cells of a file, or nothing if it is not a notebook. */
export function readCells(text: string): FoundCell[] | undefined {
  try {
    const { cells } = JSON.parse(text);
    return cells.map((cell: Partial<Cell> & { metadata?: { name?: unknown } }) => {
      const lines: unknown[] = [cell.source].flat();
      if (lines.some((line) => typeof line !== "string")) throw new TypeError("not a source");
      const source = lines.join("").replace(/\r\n?/g, "\n");
      return { names: [cell.id, cell.metadata?.name], type: cell.cell_type, source };
    });
  } catch {
    return undefined;
  }
}

/** A run's output as a cell's, with neighbouring pieces of printed text joined. */
export function toOutputs(pieces: Piece[]): object[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (piece.kind === "text" && last?.kind === "text") last.text += piece.text;
    else joined.push({ ...piece });
  }
  return joined.map(toOutput);
}

function toOutput({ kind, text }: Piece): object {
  switch (kind) {
    case "text":
      return { output_type: "stream", name: "stdout", text };
    case "note":
      return { output_type: "stream", name: "stderr", text };
    case "svg":
      return { output_type: "display_data", data: { "image/svg+xml": text }, metadata: {} };
    case "error": {
      const traceback = text.trimEnd().split("\n");
      return { output_type: "error", ename: "Error", evalue: traceback.at(-1), traceback };
    }
  }
}
