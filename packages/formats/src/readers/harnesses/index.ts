import type { Reader } from "../reader.ts";
import { atif } from "./atif.ts";
import { claudeCode } from "./claude-code.ts";
import { codex } from "./codex.ts";
import { inspect } from "./inspect.ts";
import { langfuse } from "./langfuse.ts";
import { langSmith } from "./langsmith.ts";
import { miniSweAgent } from "./mini-swe-agent.ts";
import { openAiResponses } from "./openai-responses.ts";
import { openHands } from "./openhands.ts";
import { openInference, otelGenAi } from "./opentelemetry.ts";
import { shareGpt } from "./sharegpt.ts";
import { sweAgent } from "./swe-agent.ts";
import { tau2 } from "./tau2.ts";
import { whoAndWhen } from "./who-and-when.ts";

/** The formats that agent harnesses and tracing tools write. */
export const HARNESS_READERS: readonly Reader[] = [
  atif,
  inspect,
  sweAgent,
  miniSweAgent,
  openHands,
  whoAndWhen,
  tau2,
  shareGpt,
  claudeCode,
  codex,
  langfuse,
  langSmith,
  openInference,
  otelGenAi,
  openAiResponses,
];
