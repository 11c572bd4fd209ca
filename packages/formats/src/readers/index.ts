import { bigBenchMistake } from "./big-bench-mistake.ts";
import { HARNESS_READERS } from "./harnesses/index.ts";
import { agentProcessBench } from "./labelled-sets/agentprocessbench.ts";
import { deltaBench } from "./labelled-sets/deltabench.ts";
import { openR, versaPrm, visualProcessBench, vlrmBench } from "./labelled-sets/label-lists.ts";
import { mrBen, mrGsm8k, mrMath } from "./labelled-sets/meta-reasoning.ts";
import { prmBench } from "./labelled-sets/prmbench.ts";
import { rlhFlow } from "./labelled-sets/rlhflow.ts";
import { mathShepherd } from "./math-shepherd.ts";
import { messages } from "./messages.ts";
import { prm800k } from "./prm800k.ts";
import { problems } from "./problems.ts";
import { processBench } from "./processbench.ts";
import type { Reader } from "./reader.ts";
import { samples } from "./samples.ts";
import { scoredSamples } from "./scored-samples.ts";
import { stepmark } from "./stepmark.ts";
import { table } from "./table.ts";
import { trace } from "./trace.ts";
import { trl } from "./trl.ts";

/** A record belongs to the first reader that it matches, so specific formats come before general ones. */
export const READERS: readonly Reader[] = [
  prm800k,
  messages,
  processBench,
  bigBenchMistake,
  trl,
  mathShepherd,
  agentProcessBench,
  mrGsm8k,
  mrMath,
  mrBen,
  prmBench,
  deltaBench,
  openR,
  versaPrm,
  vlrmBench,
  visualProcessBench,
  rlhFlow,
  scoredSamples,
  ...HARNESS_READERS,
  trace,
  stepmark,
  samples,
  problems,
  table,
];

export const READ_FORMATS: readonly { name: string; title: string }[] = READERS.map(({ name, title }) => ({
  name,
  title,
}));
