/** A CodeMirror editor that shows a piece of work, and writes every change back to it. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Work } from "./work";

const COLOURS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], color: "var(--violet)" },
  { tag: tags.number, color: "var(--amber-text)" },
  { tag: tags.string, color: "var(--green)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--cyan-text)" },
]);

export function createEditor(work: Work, run: () => void): EditorView {
  const runs = () => {
    run();
    return true;
  };
  let isFollowing = false;
  const view = new EditorView({
    doc: work.text,
    extensions: [
      // Tab is left to move the focus, so that the keyboard is never trapped.
      keymap.of([
        { key: "Shift-Enter", run: runs },
        { key: "Mod-Enter", run: runs },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      history(),
      lineNumbers(),
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      syntaxHighlighting(COLOURS),
      // Long lines scroll, because wrapping them on a phone would hide their indentation.
      EditorView.contentAttributes.of({ "aria-label": "Code", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged && !isFollowing) work.set(state.doc.toString());
      }),
    ],
  });
  work.subscribe(() => {
    if (work.text === view.state.doc.toString()) return;
    isFollowing = true;
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: work.text } });
    isFollowing = false;
  });
  return view;
}
