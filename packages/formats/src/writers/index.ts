import type { WrittenFormat } from "../contract.ts";
import { csv } from "./csv.ts";
import { messages } from "./messages.ts";
import { prm800k } from "./prm800k.ts";
import { processBench } from "./processbench.ts";
import { stepmark } from "./stepmark.ts";
import { trl } from "./trl.ts";

export const WRITERS = { prm800k, stepmark, trl, processbench: processBench, messages, csv } satisfies Record<
  string,
  WrittenFormat
>;
