/** Make the page's code boxes run. docs/assets/run.js loads this when it is first needed. */
import { Python } from "../engine/client";
import { setUpHomework } from "../homework";
import { Box } from "./box";
import "./style.css";

const python = new Python(
  new URL(".", (document.currentScript as HTMLScriptElement).src).href.slice(0, -1),
);
const programs = new Map<string | undefined, Box[]>();

for (const bar of document.querySelectorAll<HTMLElement>(".run")) {
  const above = programs.get(bar.dataset.program) ?? [];
  programs.set(bar.dataset.program, [...above, new Box(bar, above, python)]);
}
setUpHomework([...programs.values()].flat());
