import { z } from "zod";

const listing = z.object({
  models: z.array(z.object({ name: z.string(), digest: z.string().optional(), remote_host: z.string().optional() })),
});
export type InstalledModel = z.output<typeof listing>["models"][number];

/** A new template under the old weights changes the digest without a reload, so the list also ages. */
const FRESH_MS = 5000;

export function readListing(response: unknown): InstalledModel[] {
  return listing.parse(response).models;
}

export function findModel(models: InstalledModel[], name: string): InstalledModel | undefined {
  const spellings = [name.toLowerCase(), `${name.toLowerCase()}:latest`];
  return models.find((model) => spellings.includes(model.name.toLowerCase()));
}

/** The server's list of models, which alone gives their digests. Calls that end close together share one request for it. */
export class Catalogue {
  #latest?: { askedAt: number; models: Promise<InstalledModel[]> };

  constructor(private readonly list: (signal: AbortSignal) => Promise<InstalledModel[]>) {}

  forget(): void {
    this.#latest = undefined;
  }

  /** Undefined when the list cannot be had: a reply is worth keeping without a digest, and an old one might be wrong. */
  async entry(name: string, signal: AbortSignal): Promise<InstalledModel | undefined> {
    const now = Date.now();
    if (!this.#latest || now - this.#latest.askedAt > FRESH_MS) {
      const models = this.list(signal).catch(() => {
        this.forget();
        return [];
      });
      this.#latest = { askedAt: now, models };
    }
    return findModel(await this.#latest.models, name);
  }
}
