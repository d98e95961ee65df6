import { Fragment } from "preact";
import { fixed, Stat } from "../shared/controls";
import { mount } from "../shared/mount";
import { useStored } from "../shared/use_stored";
import { formatProbability, probability, visible } from "./model";
import "./style.css";

interface Token {
  text: string;
  bits: number;
  top_token: string;
  top_prob: number;
}

function TokenSurprisals({ data: { tokens } }: { data: { tokens: Token[] } }) {
  const surprisals = tokens.map((token) => token.bits);
  const most = Math.max(...surprisals);
  const [chosen, choose] = useStored("token", surprisals.indexOf(most));
  const { text, bits, top_token, top_prob } = tokens[chosen];

  // The text is one stop for the Tab key. The arrow keys move within it.
  const move = (event: KeyboardEvent) => {
    const keys = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: tokens.length - 1 };
    if (!(event.key in keys)) return;
    event.preventDefault();
    const buttons = (event.currentTarget as HTMLElement).querySelectorAll("button");
    buttons[keys[event.key as keyof typeof keys]]?.focus();
  };

  return (
    <div class="token-surprisals">
      <p class="hint">
        The thicker the bar, the higher the surprisal. Point at a token, tap it, or use the arrow
        keys. A raised dot stands for a space.
      </p>
      <div class="text" role="toolbar" aria-label="The text, token by token" onKeyDown={move}>
        {tokens.map((token, i) => (
          <Fragment key={i}>
            <button
              type="button"
              class={token.text.startsWith(" ") ? "spaced" : undefined}
              style={{ "--level": token.bits / most }}
              tabIndex={i === chosen ? 0 : -1}
              aria-current={i === chosen}
              onPointerMove={() => choose(i)}
              onFocus={() => choose(i)}
              onClick={() => choose(i)}
            >
              {visible(token.text.replace(/^ /, ""))}
            </button>
            {token.text === "\n" && <span class="break" />}
          </Fragment>
        ))}
      </div>
      <div class="stats">
        <Stat label="Token">{visible(text)}</Stat>
        <Stat label="Surprisal" main>
          {fixed(bits, 1)} bits
        </Stat>
        <Stat label="Probability">{formatProbability(probability(bits))}</Stat>
        <Stat label="Most probable token">
          {visible(top_token)} ({formatProbability(top_prob)})
        </Stat>
      </div>
    </div>
  );
}

mount(TokenSurprisals);
