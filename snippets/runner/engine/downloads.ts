/** Python's files. Each is loaded once and kept, so that a restart needs no download. */
import { damaged, fromBase64, loadPart } from "../parts";
import { unpack } from "../unpack";
import { type Archive, OWNER } from "./messages";

interface Engine {
  worker: string;
  parts: Record<Archive, number>;
}

export class Downloads {
  private kept = new Map<string, Promise<unknown>>();

  constructor(private folder: string) {}

  async workerCode(): Promise<string> {
    const { worker } = await this.engine();
    try {
      return new TextDecoder().decode(await unpack([fromBase64(worker, OWNER)]));
    } catch {
      this.forget();
      throw damaged(OWNER);
    }
  }

  /** Start to load all the pieces of an archive, in base64. */
  async pieces(name: Archive): Promise<Promise<string>[]> {
    const length = (await this.engine()).parts?.[name];
    return Array.from({ length }, (_, n) => this.part<string>(`${name}-${n + 1}.js`));
  }

  /** After damage, the next run reads the files afresh. */
  forget(): void {
    this.kept.clear();
  }

  private engine(): Promise<Engine> {
    return this.part<Engine>("engine.js");
  }

  private part<Content>(name: string): Promise<Content> {
    if (!this.kept.has(name)) {
      const part = loadPart(`${this.folder}/${name}`, OWNER);
      part.catch(() => this.kept.delete(name));
      this.kept.set(name, part);
    }
    return this.kept.get(name) as Promise<Content>;
  }
}
