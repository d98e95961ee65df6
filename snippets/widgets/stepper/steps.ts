/** The page's side of the stepper. Step n is the nth `section.step`, under the heading #step-n. */

const WORDS_A_MINUTE = 200;
const SECONDS_FOR_THE_PICTURE = 8;

const sections = (): Element[] => [...document.querySelectorAll("section.step")];

/** The element that the address points at, if it has been parsed yet. */
export const linkedElement = (): HTMLElement | null =>
  document.getElementById(location.hash.slice(1));

/** The step that holds an element, or 0 if none does. */
export const stepOf = (element: Element | null): number =>
  sections().findIndex((section) => section.contains(element)) + 1;

/** The step that the address names outright, or else the first. It needs no parsed page. */
export function namedStep(count: number): number {
  const step = Number(/^#step-(\d+)$/.exec(location.hash)?.[1]);
  return step >= 1 && step <= count ? step : 1;
}

/** How far the top of a step lies below the bottom of the bar, once the bar is stuck. */
export function distanceTo(step: number, bar: HTMLElement): number {
  const stuck = Number.parseFloat(getComputedStyle(bar).top) + bar.offsetHeight;
  return sections()[step - 1].getBoundingClientRect().top - stuck;
}

/** With all steps showing: the last that starts in the upper third of the space under the bar. */
export function stepInView(bar: HTMLElement): number {
  const atTheFoot = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  const begun = sections().filter((_, i) => atTheFoot || distanceTo(i + 1, bar) < innerHeight / 3);
  return Math.max(1, begun.length);
}

/** How long auto-play stays on a step. */
export function readingSeconds(step: number): number {
  const texts = sections()[step - 1].querySelectorAll("h2, p, li, figcaption, pre, table");
  const words = [...texts].flatMap((text) => text.textContent.match(/\S+/g) ?? []);
  return SECONDS_FOR_THE_PICTURE + Math.ceil((60 * words.length) / WORDS_A_MINUTE);
}

/**
 * Rules that show one step and mark it in the table of contents. A style sheet, unlike an
 * attribute, applies to sections that are not parsed yet, and can leave print alone.
 */
export const showOnly = (step: number): string => `@media screen {
  section.step:not(:nth-of-type(${step})) { display: none; }
  .md-nav--secondary .md-nav__item .md-nav__link[href] { color: var(--ink); }
  .md-nav--secondary .md-nav__item .md-nav__link[href$="#step-${step}"] {
    color: var(--cyan-text);
    font-weight: 700;
  }
}`;
