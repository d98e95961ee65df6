import { Fragment } from "preact";
import { Choice, Slider, Stat } from "../shared/controls";
import { sum } from "../shared/measures";
import { mount } from "../shared/mount";
import { useStored } from "../shared/use_stored";
import { scoredBy, type Window, windows } from "./model";
import "./style.css";

interface Data {
  tokens: string[];
  size: number;
  stride: number;
}

const LARGEST = 10;

function Explorer({ data }: { data: Data }) {
  const { tokens } = data;
  const [size, setSize] = useStored("size", data.size);
  const [wanted, setStride] = useStored("stride", data.stride);
  const [prefix, setPrefix] = useStored("prefix", 0);
  const [chosen, choose] = useStored("token", 6);
  const stride = Math.min(wanted, size - prefix);
  const all = windows(tokens.length, size, stride, prefix);
  const scoring = scoredBy(tokens.length, all);
  const current = scoring[chosen];
  const context = tokens.slice(chosen - (current?.seen ?? 0), chosen).join(" ");
  const parts = [prefix && "the start token", context && `“${context}”`].filter(Boolean);
  const slider = (label: string, value: number, min: number, max: number) => ({
    label,
    value,
    min,
    max,
    step: 1,
    text: `${value}`,
  });
  return (
    <div class="windows">
      <Slider {...slider("Window", size, 2, LARGEST)} onChange={setSize} />
      <Slider {...slider("Stride", stride, 1, size - prefix)} onChange={setStride} />
      <Slider
        {...slider("Token", chosen + 1, 1, tokens.length)}
        onChange={(number) => choose(number - 1)}
      />
      <div class="stats">
        <Stat label="Tokens scored" main>
          {scoring.filter(Boolean).length} of {tokens.length}
        </Stat>
        <Stat label="Tokens read">{sum(all.map((w) => prefix + w.stop - w.start))}</Stat>
        <Choice pressed={prefix === 1} onClick={() => setPrefix(1 - prefix)}>
          Start token
        </Choice>
      </div>
      <p class="status" aria-live="polite">
        Token {chosen + 1}, <b>{tokens[chosen]}</b>,{" "}
        {current
          ? `is scored by window ${current.window + 1}. Its context is ${parts.join(" and ")}.`
          : "is never scored: it is first in its window, so it has no context."}
      </p>
      <Diagram {...{ tokens, all, prefix, chosen, choose }} seen={scoring.map((s) => s?.seen)} />
      <p class="hint">
        Each row is a window. Amber with a dot is scored, grey is context only, and S is the start
        token. The bottom row counts the tokens of the text in each target's context.
      </p>
    </div>
  );
}

interface DiagramProps {
  tokens: string[];
  all: Window[];
  seen: (number | undefined)[];
  prefix: number;
  chosen: number;
  choose: (token: number) => void;
}

const [CELL, LEFT, TOP] = [20, 46, 32];

function Diagram({ tokens, all, seen, prefix, chosen, choose }: DiagramProps) {
  const x = (token: number) => LEFT + CELL * token;
  const bottom = TOP + CELL * all.length;
  const height = bottom + CELL + 2;
  const cell = (token: number, row: number, kind: string) => (
    <g class={kind} transform={`translate(${x(token) + CELL / 2} ${TOP + CELL * (row + 0.5)})`}>
      <rect x={-9} y={-8} width={18} height={16} rx={3} />
      {kind === "target" && <circle r={2.5} />}
      {kind === "start" && <text>S</text>}
    </g>
  );
  return (
    <svg
      viewBox={`0 0 ${x(tokens.length) + 2} ${height}`}
      role="img"
      aria-label={`${all.length} windows over a text of ${tokens.length} tokens`}
    >
      <rect class="chosen" x={x(chosen)} y={1} width={CELL} height={height - 2} rx={3} />
      {all.map(({ start, stop, firstTarget }, row) => (
        <Fragment key={row}>
          <text class="side" y={TOP + CELL * (row + 0.5)}>
            {row + 1}
          </text>
          {prefix === 1 && cell(start - 1, row, "start")}
          {tokens
            .slice(start, stop)
            .map((_, i) => cell(start + i, row, start + i < firstTarget ? "context" : "target"))}
        </Fragment>
      ))}
      <text class="side" y={bottom + CELL / 2}>
        context
      </text>
      {tokens.map((token, i) => (
        <g key={i} transform={`translate(${x(i) + CELL / 2})`} onPointerDown={() => choose(i)}>
          <text class="word" transform={`translate(0 ${TOP - 4}) rotate(-90)`}>
            {token}
          </text>
          <text class={seen[i] === undefined ? "lost" : "seen"} y={bottom + CELL / 2}>
            {seen[i] ?? "×"}
          </text>
          <rect class="column" x={-CELL / 2} width={CELL} height={height} />
        </g>
      ))}
    </svg>
  );
}

mount(Explorer);
