import { type Connection, PREFIX } from "./connection.js";
import { queueNameOf } from "./jobs.js";

/** A worker that has been silent for so long counts as gone, and its calls are asked again. */
export const SILENCE_MS = 10_000;

export interface Member {
  name: string;
  /** How many calls it takes at once. */
  slots: number;
  /** Its latest try failed. */
  isFailing: boolean;
}

/** The workers that serve one model. */
export class Roster {
  readonly #key: string;

  constructor(
    private readonly connection: Connection,
    model: string,
  ) {
    this.#key = `${PREFIX}:${queueNameOf(model)}:roster`;
  }

  async sign(member: Member): Promise<void> {
    const until = (await this.connection.now()) + SILENCE_MS;
    const entry = JSON.stringify({ ...member, until });
    await this.connection.redis.multi().hset(this.#key, member.name, entry).pexpire(this.#key, SILENCE_MS).exec();
  }

  async leave(...names: string[]): Promise<void> {
    await this.connection.redis.hdel(this.#key, ...names);
  }

  async members(): Promise<Member[]> {
    const [now, entries] = await Promise.all([this.connection.now(), this.connection.redis.hvals(this.#key)]);
    const members = entries.map((entry): Member & { until: number } => JSON.parse(entry));
    const gone = members.filter(({ until }) => until < now);
    if (gone.length > 0) await this.leave(...gone.map(({ name }) => name));
    return members.filter(({ until }) => until >= now);
  }
}
