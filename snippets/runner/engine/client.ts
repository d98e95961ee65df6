/** The page's side of Python: start it on demand, queue the runs, and stop one that is running. */
import { damaged } from "../parts";
import { Downloads } from "./downloads";
import { type Archive, OWNER, type Reply, type Request, type Stage } from "./messages";

/** What a reader downloads, compressed. */
export const MEGABYTES: number = 10;

export type Job = { data: boolean } & Record<string, unknown>;

export interface Listener {
  signal: AbortSignal;
  /** Called only while parts load or Python starts. */
  loading(fraction: number): void;
  started(): void;
  output(kind: string, text: string): void;
}

// Pyodide refuses a classic worker, and a page read from disk may not make a module worker from
// a Blob. So the worker starts from this short address, and its first message is its code.
const EMPTY_WORKER = "data:text/javascript,onmessage=(event)=>(0,eval)(event.data)";
const TO_START: Archive[] = ["interpreter", "packages", "library"];
const DOWNLOAD_SHARE = 0.8; // of the progress bar

export class Python {
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = new Set<Listener>();
  private downloads: Downloads;
  private worker?: Worker;
  /** The archives that the present worker has. */
  private sent = new Set<Archive>();

  /** `folder` is the address of assets/python. */
  constructor(folder: string) {
    this.downloads = new Downloads(folder);
  }

  /** Run a job once those before it have ended. An error's message is written for the reader. */
  run(job: Job, listener: Listener): Promise<string> {
    const { signal } = listener;
    this.waiting.add(listener);
    const run = this.queue.then(() => this.runNow(job, listener));
    this.queue = run.catch(() => {}).then(() => this.waiting.delete(listener));
    return new Promise((resolve, reject) => {
      const abort = () => reject(signal.reason);
      if (signal.aborted) abort();
      signal.addEventListener("abort", abort);
      run.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    });
  }

  private async runNow(job: Job, listener: Listener): Promise<string> {
    const { signal } = listener;
    signal.throwIfAborted();
    // An abort does not undo the start, so its progress passes to the next run, which wants it.
    await this.prepare(job.data, (fraction) =>
      [...this.waiting].find((next) => !next.signal.aborted)?.loading(fraction),
    );
    signal.throwIfAborted();
    listener.started();
    const result = await this.ask({ kind: "run", job: JSON.stringify(job) }, listener);
    if (result === "restart") this.discard();
    return result;
  }

  /** Send each archive as soon as it has loaded, so that Python compiles while the rest do. */
  private async prepare(data: boolean, progress: (fraction: number) => void): Promise<void> {
    const needed: Archive[] = data ? [...TO_START, "data"] : TO_START;
    const missing = needed.filter((name) => !this.sent.has(name));
    if (!missing.length) {
      if (data) await this.ask({ kind: "prepare", data });
      return;
    }
    checkBrowser();
    let [loaded, isOver] = [0, false];
    try {
      progress(0);
      const archives = await Promise.all(missing.map((name) => this.downloads.pieces(name)));
      const all = archives.flat();
      const count = () => isOver || progress((DOWNLOAD_SHARE * ++loaded) / all.length);
      for (const piece of all) piece.then(count, () => {});
      const worker = this.worker ?? (await this.newWorker());
      const sending = missing.map(async (name, n) => {
        const pieces = await Promise.all(archives[n]);
        worker.postMessage({ kind: "archive", name, pieces } satisfies Request);
      });
      await Promise.all([this.ask({ kind: "prepare", data }), ...sending]);
      for (const name of missing) this.sent.add(name);
      progress(1);
    } catch (error) {
      this.discard();
      throw error;
    } finally {
      isOver = true;
    }
  }

  private async newWorker(): Promise<Worker> {
    const code = await this.downloads.workerCode();
    try {
      this.worker = new (window.NativeWorker ?? Worker)(EMPTY_WORKER, { type: "module" });
    } catch {
      throw this.explain("starting", "its worker was blocked");
    }
    this.worker.postMessage(code);
    return this.worker;
  }

  private ask(request: Request, listener?: Listener): Promise<string> {
    const worker = this.worker as Worker;
    let abort = () => {};
    return new Promise<string>((resolve, reject) => {
      const fail = (reason: unknown) => {
        this.discard();
        reject(reason);
      };
      abort = () => fail(listener?.signal.reason);
      if (listener?.signal.aborted) return abort();
      listener?.signal.addEventListener("abort", abort);
      worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
        if (reply.kind === "output") listener?.output(reply.type, reply.text);
        else if (reply.kind === "done") resolve(reply.result);
        else fail(this.explain(reply.stage, reply.error));
      };
      worker.onerror = (event) => {
        event.preventDefault();
        const stage = listener ? "running" : "starting";
        fail(this.explain(stage, event.message ?? "its worker was blocked"));
      };
      worker.postMessage(request);
    }).finally(() => listener?.signal.removeEventListener("abort", abort));
  }

  private discard(): void {
    if (this.worker) this.worker.onmessage = this.worker.onerror = null;
    this.worker?.terminate();
    this.worker = undefined;
    this.sent.clear();
  }

  private explain(stage: Stage, error: string): Error {
    if (stage === "running") {
      const cause = /stack|recursion/i.test(error) ? ", because calls were nested too deeply" : "";
      return new Error(`Python stopped unexpectedly${cause}. The next run starts it afresh.`);
    }
    if (/memory|allocation/i.test(error)) {
      return new Error("The browser has too little memory for Python. Close other tabs and retry.");
    }
    if (stage === "starting") {
      return new Error(`Python could not start in this browser (${error.slice(0, 200)}).`);
    }
    this.downloads.forget();
    return damaged(OWNER);
  }
}

function checkBrowser(): void {
  if (typeof WebAssembly === "undefined") {
    throw new Error("Python needs WebAssembly, which this browser lacks or has switched off.");
  }
  if (typeof DecompressionStream === "undefined") {
    throw new Error("This browser is too old to run Python. Update it, or try another.");
  }
}
