import { type Dispatch, type StateUpdater, useLayoutEffect, useState } from "preact/hooks";
import { recall, returned, store } from "./storage";

// The version changes with the widget's script and data, which an older value may not fit.
const widget = document.currentScript?.closest<HTMLElement>(".widget");
const prefix = `${widget?.id}/${widget?.dataset.version}`;

/**
 * `useState` for a JSON value that outlasts Back, Forward and a reload. A link to the page starts
 * from `initial`, which the text around the widget describes, unless `resume` is set.
 */
export function useStored<Value>(
  name: string,
  initial: Value,
  resume = returned,
): [Value, Dispatch<StateUpdater<Value>>] {
  const path = `${prefix}/${name}`;
  const [value, setValue] = useState(() => (resume ? (recall<Value>(path) ?? initial) : initial));
  useLayoutEffect(() => store(path, value), [path, value]);
  return [value, setValue];
}
