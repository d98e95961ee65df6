import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Choice } from "../shared/controls";
import { mount } from "../shared/mount";
import { useStored } from "../shared/use_stored";
import { pointFooter } from "./footer";
import {
  distanceTo,
  linkedElement,
  namedStep,
  readingSeconds,
  showOnly,
  stepInView,
  stepOf,
} from "./steps";
import { useListener } from "./use_listener";
import "./style.css";

/** These have their own use for the arrow keys. */
const TAKES_ARROWS = "input, textarea, .md-search, .md-content [tabindex='0']";

/** The step on show, and how to scroll once it has been drawn. */
interface Place {
  step: number;
  scroll?: () => void;
}

function Stepper({ data: { labels } }: { data: { labels: string[] } }) {
  const last = labels.length;
  const [place, setPlace] = useState<Place>({ step: namedStep(last) });
  const [playing, setPlaying] = useState(false);
  const [all, setAll] = useStored("all", false);
  const [parsed, setParsed] = useState(false);
  const bar = useRef<HTMLDivElement>(null);
  /** Where the stepper last left the page. Any other position is the reader's doing. */
  const scrolledTo = useRef(0);
  const { step } = place;

  /** As a rule, scroll only if the step's top is hidden, so the buttons stay under the pointer. */
  function go(to: number, { play = false, align = all } = {}) {
    if (to < 1 || to > last) return;
    const scroll = () => {
      const distance = bar.current ? distanceTo(to, bar.current) : 0;
      if (distance < 0 || play || align) scrollBy(0, distance);
      scrolledTo.current = scrollY;
    };
    history.replaceState(null, "", `#step-${to}`);
    setPlace({ step: to, scroll });
    setPlaying(play && to < last);
  }

  function followAddress(event: Event) {
    const target = linkedElement();
    const linked = location.hash ? stepOf(target) : 1;
    // A step that was showing from the start has been scrolled to by the browser.
    if (!linked || (event.type !== "hashchange" && linked === namedStep(last))) return;
    setPlace({ step: linked, scroll: () => target?.scrollIntoView() });
    setPlaying(false);
  }

  useListener("hashchange", followAddress);

  useListener("DOMContentLoaded", (event) => {
    setParsed(true);
    followAddress(event);
  });

  useListener("keydown", (event) => {
    const target = event.target as Element;
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (target.closest(TAKES_ARROWS)) return;
    // Outside the controls, Home and End scroll the page.
    const ends: Record<string, number> = target.closest(".widget-stepper")
      ? { Home: 1, End: last }
      : {};
    const to = { ArrowLeft: step - 1, ArrowRight: step + 1, ...ends }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    go(to);
  });

  // Auto-play stops for a reader who scrolls, or who moves the focus into a step.
  useListener("focusin", ({ target }) => stepOf(target as Element) && setPlaying(false));

  useListener("scroll", () => {
    if (Math.abs(scrollY - scrolledTo.current) < 2) return;
    scrolledTo.current = Number.NaN;
    setPlaying(false);
    const seen = all && bar.current ? stepInView(bar.current) : step;
    if (seen === step) return;
    history.replaceState(null, "", `#step-${seen}`);
    setPlace({ step: seen });
  });

  useLayoutEffect(() => place.scroll?.(), [place]);

  useLayoutEffect(() => {
    const link = (to: number) =>
      all || to < 1 || to > last
        ? undefined
        : { href: `#step-${to}`, title: `Step ${to}: ${labels[to - 1]}` };
    pointFooter("prev", link(step - 1));
    pointFooter("next", link(step + 1));
  }, [step, all, parsed]);

  useLayoutEffect(() => {
    if (!playing) return;
    const timer = setTimeout(() => go(step + 1, { play: true }), 1000 * readingSeconds(step));
    return () => clearTimeout(timer);
  }, [playing, step]);

  const play = () => (playing ? setPlaying(false) : go(step === last ? 1 : step, { play: true }));
  return (
    <>
      {!all && <style>{showOnly(step)}</style>}
      <nav class="stepper-list" aria-label="Steps">
        <ol>
          {labels.map((label, i) => (
            <li key={label}>
              <button
                type="button"
                aria-current={i + 1 === step && "step"}
                onClick={() => go(i + 1)}
              >
                <b>{i + 1}</b> {label}
              </button>
            </li>
          ))}
        </ol>
        <p class="hint">The ← and → keys also change the step.</p>
      </nav>
      {/* biome-ignore lint/a11y/useSemanticElements: these buttons are not part of a form */}
      <div class="stepper-bar" role="group" aria-label="Stepper" ref={bar}>
        <button type="button" aria-disabled={step === 1} onClick={() => go(step - 1)}>
          Previous
        </button>
        <button type="button" aria-disabled={step === last} onClick={() => go(step + 1)}>
          Next
        </button>
        <button type="button" class="play" onClick={play}>
          {playing ? "Pause" : step === last ? "Replay" : "Auto-play"}
        </button>
        <output aria-label="Current step">
          Step {step} of {last}: {labels[step - 1]}
        </output>
        <Choice
          pressed={all}
          onClick={() => {
            setAll(!all);
            go(step, { align: step > 1 });
          }}
        >
          Show all
        </Choice>
        {playing && <i key={step} style={{ animationDuration: `${readingSeconds(step)}s` }} />}
      </div>
    </>
  );
}

mount(Stepper);
