/** Find the place in the homework for each cell of a student's file. */
import type { Cell, FoundCell } from "./ipynb";

export interface Placing {
  /** The file's text for each cell that a student may change. */
  placed: Map<Cell, string>;
  /** Cells that the student added or copied, and instructions that they changed. */
  unplaced: FoundCell[];
}

export function place(found: FoundCell[], cells: Cell[], isOpen: (cell: Cell) => boolean): Placing {
  const placing: Placing = { placed: new Map(), unplaced: [] };
  const ids = new Set(found.map(({ names }) => names[0]));
  for (const each of found) {
    const [id, name] = each.names;
    // A copy of a cell has the name of its original, which is the one that has kept its id.
    const home =
      cells.find((cell) => cell.id === id) ??
      cells.find((cell) => cell.id === name && !ids.has(name));
    if (home && isOpen(home) && home.cell_type === each.type && !placing.placed.has(home)) {
      placing.placed.set(home, each.source);
    } else if (each.source.trim() && !isInstruction(each)) placing.unplaced.push(each);
  }
  return placing;

  function isInstruction({ source }: FoundCell): boolean {
    return cells.some((cell) => !isOpen(cell) && cell.source.trim() === source.trim());
  }
}
