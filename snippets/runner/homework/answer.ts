/** A written answer: a text area that shows a piece of work, and writes every change back to it. */
import { type Work, workFor } from "../boxes/work";

const NOT_SAVED = "This browser cannot store your answer. Before you leave the page, ";

export function setUpAnswer(area: HTMLTextAreaElement): Work {
  const work = workFor(area.dataset.work ?? "", "");
  // The student may have begun to type before this script came to show what was stored.
  if (area.value) work.set(work.text ? `${work.text}\n\n${area.value}` : area.value);

  const warning = document.createElement("p");
  warning.setAttribute("role", "alert");
  const link = Object.assign(document.createElement("a"), {
    href: "#hand-in",
    textContent: "save your work as a notebook",
  });
  const undo = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: "Undo",
  });
  // A text area would print only the lines that fit in it.
  const printed = Object.assign(document.createElement("blockquote"), {
    className: "homework-printed",
  });
  area.after(undo, warning, printed);

  function draw(): void {
    if (area.value !== work.text) area.value = work.text;
    printed.textContent = work.text;
    undo.hidden = !work.canUndo;
    if (work.isSaved) warning.replaceChildren();
    else if (!warning.hasChildNodes()) warning.append(NOT_SAVED, link, ".");
  }

  area.addEventListener("input", () => work.set(area.value));
  undo.addEventListener("click", () => {
    work.undo();
    area.focus();
  });
  work.subscribe(draw);
  draw();
  return work;
}
