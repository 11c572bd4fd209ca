import { type JsonObject, type SolutionRecord, type StepRecord, takesRating } from "@stepmark/core";
import type { Row } from "../containers/container.ts";
import { isObject } from "../json/parse-json.ts";
import { hasOtherParts, withKnownBlocks } from "../traces/chat-parts.ts";
import { joinParagraphs, readContent } from "../traces/content.ts";
import { readMessage } from "../traces/message.ts";
import { pairResults } from "../traces/pair-results.ts";
import { readTools } from "../traces/tool-definitions.ts";
import { toMetadataAndExtra } from "./column-mapping.ts";
import {
  asList,
  catchFieldError,
  FieldError,
  mapItems,
  omit,
  optionalFlag,
  optionalId,
  stepList,
  withinStepLimit,
} from "./fields.ts";
import { newSample, newSolution } from "./new-records.ts";
import type { Reader } from "./reader.ts";

const LISTS = ["messages", "traj", "trajectory", "conversation", "conversations"];
const OTHER_KEYS = ["id", "system", "is_correct", "metadata"];

export const trace: Reader = {
  name: "trace",
  title: "Agent traces (OpenAI, Anthropic, tau-bench)",
  keys: [...LISTS, ...OTHER_KEYS],
  matches: (record) => !("steps" in record && "problem" in record) && listKey(record) !== undefined,
  // The problem is a message, so it holds any options already.
  defaults: { fields: { context: null } },
  open: () => ({ read, protocol: "every-step", hasMessages: true }),
};

function read(row: Row): SolutionRecord {
  const key = listKey(row.value) ?? "messages";
  const messages = asList(row.value[key]) ?? [];
  const tools = readTools(asList(row.value.tools));
  const offered = tools.length > 0 && { tools };
  if (!messages.some(hasOtherParts)) return { ...readTrace(row), ...offered };
  const record = readTrace({ ...row, value: { ...row.value, [key]: messages.map(withKnownBlocks) } });
  pairResults(record.steps ?? []);
  // Earlier releases stored such parts as JSON.
  const asChat = catchFieldError(() => readTrace(row));
  return { ...record, ...offered, ...(!(asChat instanceof FieldError) && { asChat }) };
}

function listKey(record: JsonObject): string | undefined {
  return LISTS.find((key) => asList(record[key])?.some((message) => isObject(message) && "role" in message));
}

export function readTrace({ value }: Row): SolutionRecord {
  const key = listKey(value) ?? LISTS.find((name) => name in value) ?? "messages";
  const steps = mapItems(stepList(value[key], key), key, readMessage);
  // Anthropic keeps the system prompt beside the messages.
  const system = joinParagraphs(readContent(value.system, "system").texts);
  if (system && !(steps[0]?.role === "system" && steps[0].text === system))
    steps.unshift({ role: "system", text: system });
  nameToolResults(withinStepLimit(steps, key));

  const problem = steps.find((step) => step.role === "user" && step.text.trim())?.text;
  if (!problem) throw new FieldError(key, "has no user message to serve as the problem");
  if (!steps.some(takesRating))
    throw new FieldError(key, "has no assistant turn, so there is nothing to rate");

  const used = [key, "id", "is_correct", ...(typeof value.system === "string" ? ["system"] : [])];
  // tau-bench rewards a solved task with 1 and any other with 0.
  const solved = key === "traj" && (value.reward === 0 || value.reward === 1) ? value.reward === 1 : null;
  const sample = newSample({
    id: optionalId(value.id, "id"),
    isCorrect: optionalFlag(value.is_correct, "is_correct") ?? solved,
    ...toMetadataAndExtra(omit(value, used)),
  });
  return newSolution({ problem, steps, samples: [sample] });
}

/** Ids repeat within a trace, so a result belongs to the nearest earlier call with its id. */
function nameToolResults(steps: StepRecord[]): void {
  const names = new Map<string, string>();
  for (const step of steps) {
    for (const { id, name } of step.toolCalls ?? []) if (id) names.set(id, name);
    for (const result of step.toolResults ?? []) {
      const name = result.name ?? names.get(result.callId ?? "");
      if (name) result.name = name;
    }
  }
}
