import { EventEmitter } from "eventemitter3";
import type { Reply } from "./contracts/model.js";
import type { RunStatus } from "./contracts/run.js";

export interface RunAddress {
  condition: string;
  item: string;
  replicate: number;
}

export interface StudyEventMap {
  /** `finished` deliberations were already in the folder. */
  "study.started": [{ planned: number; finished: number }];
  "call.completed": [{ key: string; reply: Reply }];
  "round.completed": [RunAddress & { round: number; opinions: Float64Array }];
  "deliberation.completed": [RunAddress & { status: RunStatus }];
  /** Something that the user should know, in a sentence. */
  notice: [string];
}

export class StudyEvents extends EventEmitter<StudyEventMap> {}
