import { type ComponentType, options, render } from "preact";
import "./controls.css";

// A control shows its widget's state and nothing else. On Back, a browser would put old values in
// without an event, so that is turned off. WebKit then resets the control to its default, so the
// default follows the value.
options.vnode = ({ type, props }) => {
  if (type !== "input" && type !== "textarea") return;
  const control: Record<string, unknown> = props;
  control.autocomplete = "off";
  if ("value" in control) control.defaultValue = control.value;
  if ("checked" in control) control.defaultChecked = control.checked;
};

/** Draw a widget in the block that holds this script, with the data that the build put there. */
export function mount<Data>(Widget: ComponentType<{ data: Data; root: HTMLElement }>): void {
  const root = document.currentScript?.closest<HTMLElement>(".widget");
  const live = root?.querySelector(":scope > .widget-live");
  const json = document.currentScript?.previousElementSibling?.textContent;
  if (!root || !live || !json) throw new Error("a widget's script must stand in its block");
  render(<Widget data={JSON.parse(json)} root={root} />, live);
}
