/** Draw a run's output. It is only ever text or an image, so it can put nothing in the page. */

export interface Piece {
  kind: "text" | "error" | "note" | "svg";
  text: string;
}

export function appendPiece(panel: HTMLElement, { kind, text }: Piece): void {
  const last = panel.lastElementChild;
  if (kind === "svg") panel.append(chart(text));
  else if (kind === "text" && last?.className === "run-text") last.append(text);
  else {
    const block = document.createElement("pre");
    panel.append(Object.assign(block, { className: `run-${kind}`, textContent: text }));
  }
}

/** An image cannot read the page's colour variables, so their values are written into it. */
function chart(svg: string): HTMLImageElement {
  const page = getComputedStyle(document.body);
  const coloured = svg.replace(
    /var\((--[\w-]+), *([^)]+)\)/g,
    (_, name, fallback) => page.getPropertyValue(name) || fallback,
  );
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  const image = new Image();
  image.alt = root.getAttribute("aria-label") ?? "A chart";
  image.src = `data:image/svg+xml,${encodeURIComponent(coloured)}`;
  return image;
}
