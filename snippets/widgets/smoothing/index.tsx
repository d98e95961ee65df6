import { Choices } from "../shared/choices";
import { Slider, Stat } from "../shared/controls";
import { mount } from "../shared/mount";
import { Plot } from "../shared/plot";
import { useStored } from "../shared/use_stored";
import { best, perplexities, verdict } from "./model";
import "./style.css";

const WIDE = [1, 10, 100, 1000, 10000];
const DISCOUNT = {
  knob: "Discount d",
  initial: 0.75,
  xTicks: [0.05, 0.25, 0.5, 0.75, 0.95],
  yTicks: [1, 10, 100, 1000],
};
const METHODS = {
  addK: {
    name: "Add-k",
    knob: "Added count k",
    initial: 1,
    xTicks: [0, 0.0001, 0.01, 1, 10],
    yTicks: WIDE,
  },
  interpolation: {
    name: "Interpolation",
    knob: "Weight λ",
    initial: 0.9,
    xTicks: [0, 0.25, 0.5, 0.75, 1],
    yTicks: WIDE,
  },
  backoff: { name: "Backoff", ...DISCOUNT },
  absolute: { name: "Absolute discounting", ...DISCOUNT },
  kneserNey: { name: "Kneser-Ney", ...DISCOUNT },
};
type Method = keyof typeof METHODS;

interface Sweep {
  settings: number[];
  train: (number | null)[];
  heldOut: (number | null)[];
}

interface Data {
  /** For each method, a sweep for each order. */
  sweeps: Record<Method, Sweep[]>;
  start: Method;
}

const shown = (value: number) =>
  value.toLocaleString("en-GB", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

function Smoothing({ data }: { data: Data }) {
  const [order, setOrder] = useStored("order", 2);
  const [method, setMethod] = useStored("method", data.start);
  // Methods with the same knob share its setting, so that they can be compared at one discount.
  const [steps, setSteps] = useStored<Record<string, number>>("steps", {});
  const { settings, ...sweep } = data.sweeps[method][order - 1];
  const [train, heldOut] = [perplexities(sweep.train), perplexities(sweep.heldOut)];
  const { knob, initial, xTicks, yTicks } = METHODS[method];
  const step = steps[knob] ?? settings.indexOf(initial);
  const setStep = (index: number) => setSteps({ ...steps, [knob]: index });
  return (
    <div class="smoothing">
      <Choices
        label="Order n"
        options={data.sweeps[method].map((_, i) => i + 1)}
        chosen={order}
        name={String}
        onChange={setOrder}
      />
      <Choices
        label="Smoothing"
        options={Object.keys(METHODS) as Method[]}
        chosen={method}
        name={(key) => METHODS[key].name}
        onChange={setMethod}
      />
      <Slider
        label={knob}
        value={step}
        min={0}
        max={settings.length - 1}
        step={1}
        text={`${settings[step]}`}
        onChange={setStep}
      />
      <Plot
        label={`Perplexity at each setting. On the validation set it is lowest at ${settings[best(heldOut)]}.`}
        series={[
          { name: "training set", colour: "violet", dashed: true, values: train },
          { name: "validation set", colour: "cyan-text", values: heldOut },
        ]}
        current={step}
        xLabel={knob}
        xTicks={xTicks.map((tick) => [settings.indexOf(tick), `${tick}`])}
        yTicks={yTicks}
        overflow="∞"
      />
      <div class="stats">
        <Stat label="Training perplexity">{shown(train[step])}</Stat>
        <Stat label="Validation perplexity" main>
          {shown(heldOut[step])}
        </Stat>
        <button type="button" onClick={() => setStep(best(heldOut))}>
          Tune
        </button>
      </div>
      <p class="hint verdict" aria-live="polite">
        {verdict(heldOut, step, method !== "interpolation")}
      </p>
    </div>
  );
}

mount(Smoothing);
