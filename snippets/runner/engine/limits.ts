/** What the reader's code may not do: fill the memory, or make a request. */

const MOST_BYTES = 2 ** 30;
const PAGE_BYTES = 2 ** 16;

const REQUESTS = [
  ...["fetch", "fetchLater", "XMLHttpRequest", "EventSource", "importScripts", "FontFace"],
  ...["WebSocket", "WebSocketStream", "WebTransport", "RTCPeerConnection", "Notification"],
  ...["Worker", "SharedWorker", "caches", "fonts", "navigator"],
];

/** Past the limit, an allocation fails, and Python raises MemoryError. */
export function limitMemory(): void {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("memory");
    return grow.call(this, pages);
  };
}

export function forbidRequests(): void {
  for (const name of REQUESTS) replace(name, undefined);
  // `import()` is syntax and cannot be removed, so no more text may become JavaScript.
  const refuse = () => {
    throw new Error("JavaScript cannot be run from here.");
  };
  for (const example of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(example), "constructor", { value: refuse });
  }
  refuse.prototype = Function.prototype; // for `instanceof`
  replace("eval", refuse);
  replace("Function", refuse);
  for (const name of ["setTimeout", "setInterval"] as const) {
    const timer = self[name].bind(self);
    replace(name, (action: unknown, ...rest: [number]) =>
      typeof action === "function" ? timer(action, ...rest) : refuse(),
    );
  }
}

/** A global may also be a property of the scope's prototypes. */
function replace(name: string, value: unknown): void {
  for (let owner = self; owner; owner = Object.getPrototypeOf(owner)) {
    if (Object.hasOwn(owner, name)) Object.defineProperty(owner, name, { value });
  }
}
