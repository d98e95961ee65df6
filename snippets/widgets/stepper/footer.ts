/** The theme's Previous and Next links, which lead through the steps before they leave the page. */

interface Destination {
  href: string;
  title: string;
}

const neighbours = new Map<Element, Destination>();

/** Point one of the links at a step, or with no step at the neighbouring page. */
export function pointFooter(side: "prev" | "next", step?: Destination): void {
  const link = document.querySelector<HTMLAnchorElement>(`.md-footer__link--${side}`);
  const label = link?.querySelector(".md-ellipsis");
  if (!link || !label) return;
  const page = neighbours.get(link) ?? { href: link.href, title: label.textContent.trim() };
  neighbours.set(link, page);
  const { href, title } = step ?? page;
  link.href = href;
  link.setAttribute("aria-label", `${side === "prev" ? "Previous" : "Next"}: ${title}`);
  label.textContent = title;
}
