/** The last stage, which all harnesses share: makes a record of a trace. */
import { type JsonObject, type SolutionRecord, type StepRecord, takesRating } from "@stepmark/core";
import { toMetadataAndExtra } from "../readers/column-mapping.ts";
import { catchFieldError, FieldError, omitUndefined, withinStepLimit } from "../readers/fields.ts";
import { newSample, newSolution } from "../readers/new-records.ts";
import type { Count, Reader } from "../readers/reader.ts";
import { trace as chat, readTrace } from "../readers/trace.ts";
import { nameAgents } from "./agents.ts";
import { unwrapTask } from "./find-task.ts";
import { firstText, type Value, withoutNulls } from "./loose-json.ts";
import { pairResults } from "./pair-results.ts";
import { readTools } from "./tool-definitions.ts";

export interface Trace {
  steps: StepRecord[];
  /** Left out, it is taken from the first user's turn. */
  task?: string;
  /** What tells this run from others, where the file has no task. */
  name?: Value;
  expectedAnswer?: string;
  /** 1 or true for a solved task. */
  reward?: Value;
  tools?: Value;
  patch?: Value;
  /** Set where the speakers' names are to be shown even if only one agent spoke. */
  namesSpeakers?: true;
  /** The keys that were not read. They become the sample's metadata and unknown keys. */
  rest: Record<string, Value>;
}

interface TraceFormat extends Omit<Reader, "open" | "keys"> {
  keys?: Reader["keys"];
  /** Default: `every-step`. */
  protocol?: "first-error";
  read(value: JsonObject, count: Count): Trace;
}

export function defineTraceFormat({ read, protocol, ...reader }: TraceFormat): Reader {
  return {
    keys: [],
    ...reader,
    // The problem is a message, so it holds any options already.
    defaults: { ...reader.defaults, fields: { context: null, ...reader.defaults?.fields } },
    open: ({ count }) => ({
      protocol: protocol ?? "every-step",
      hasMessages: true,
      read(row) {
        const warnings = new Set<string>();
        const warn: Count = (text) => void warnings.add(text);
        const record = toRecord(read(row.value, warn), warn);
        warnings.forEach(count);
        const asChat = chat.matches(row.value, []) && catchFieldError(() => readTrace(row));
        return asChat && !(asChat instanceof FieldError) ? { ...record, asChat } : record;
      },
    }),
  };
}

function toRecord(trace: Trace, count: Count): SolutionRecord {
  const steps = withinStepLimit(trace.steps, "");
  if (!steps.some(hasContent))
    throw new FieldError(
      null,
      "has no message content. Turn on the recording of prompts and replies where it was made",
    );
  if (!steps.some(takesRating))
    throw new FieldError(null, "has no turn by the agent, so there is nothing to rate");
  pairResults(steps);
  if (!trace.namesSpeakers) nameAgents(steps);

  const prompts = steps.filter((step) => step.role === "user" && !step.parentCallId && step.text.trim());
  const task = trace.task?.trim() || unwrapTask(prompts[0]?.text ?? "");
  if (!task) count("had no task, so the problem only says that.");
  const name = firstText(trace.name);
  const tools = readTools(trace.tools);
  const patch = firstText(trace.patch);
  const isDiff = patch !== undefined && /^(?:diff --git|--- |@@ )/m.test(patch);
  const rest = withoutNulls({
    reward: trace.reward,
    ...trace.rest,
    ...(!isDiff && patch && { submission: patch }),
  });
  return newSolution({
    problem: task || `The log${name ? ` of ${name}` : ""} does not record its task.`,
    expectedAnswer: trace.expectedAnswer ?? null,
    steps,
    samples: [newSample({ isCorrect: isSolved(trace.reward, count), ...toMetadataAndExtra(rest) })],
    ...omitUndefined({
      images: (prompts.find((step) => step.text.includes(task)) ?? prompts[0])?.images,
      tools: tools.length > 0 ? tools : undefined,
      patch: isDiff ? patch : undefined,
    }),
  });
}

/** A tool's name is recorded even where content is not. */
function hasContent({ text, thinking, toolCalls = [], toolResults = [] }: StepRecord): boolean {
  const results = toolResults.filter((result) => !result.isError);
  return Boolean(
    text.trim() ||
      thinking ||
      toolCalls.some((call) => call.arguments !== "{}") ||
      results.some((result) => result.text),
  );
}

function isSolved(reward: Value, count: Count): boolean | null {
  if (typeof reward === "boolean") return reward;
  if (reward === undefined || reward === null) return null;
  const number = typeof reward === "object" || reward === "" ? Number.NaN : Number(reward);
  if (!(number <= 1)) {
    count('had a score that is not from 0 to 1, so it gave no outcome. It is kept as "reward".');
    return null;
  }
  if (number > 0 && number < 1)
    count('had partial credit, which counts as not solved. It is kept as "reward".');
  return number === 1;
}
