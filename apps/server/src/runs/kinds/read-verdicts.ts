import { type Rating, ratingSchema } from "@stepmark/core";
import { z } from "zod";
import { CallFailed } from "../../llm/call-failed.ts";
import { afterThinking } from "../../llm/read-completion.ts";
import { describeIssues } from "../../validate.ts";

export interface StepVerdict {
  rating: Rating;
  confidence: number;
  rationale: string;
}

const LONGEST_RATIONALE = 1000;

const unquoted = (value: unknown): unknown =>
  typeof value === "string" && value.trim() !== "" ? Number(value) : value;
const entrySchema = z.object({
  step: z.preprocess(unquoted, z.int()),
  rating: z.preprocess(unquoted, ratingSchema),
  confidence: z.preprocess(unquoted, z.number().min(0).max(1)),
  rationale: z.string().transform((text) => text.trim().slice(0, LONGEST_RATIONALE)),
});
const replySchema = z.object({ steps: z.array(entrySchema) });

/** A judge's verdict on each step that takes a rating, and null for context. Nothing missing is guessed. */
export function readVerdicts(reply: string, rated: readonly boolean[]): (StepVerdict | null)[] {
  const parsed = replySchema.safeParse(findJson(afterThinking(reply)));
  if (!parsed.success)
    throw new CallFailed("malformed", `The reply's JSON is not as asked. ${describeIssues(parsed.error)}.`);
  const verdicts = new Map<number, StepVerdict>();
  for (const { step, ...verdict } of parsed.data.steps) {
    if (rated[step - 1] === undefined)
      throw new CallFailed("malformed", `The reply rates a step ${step}, which the solution does not have.`);
    if (verdicts.has(step - 1)) throw new CallFailed("malformed", `The reply rates step ${step} twice.`);
    verdicts.set(step - 1, verdict);
  }
  return rated.map((isRated, index) => {
    if (!isRated) return null;
    const verdict = verdicts.get(index);
    if (!verdict) throw new CallFailed("malformed", `The reply does not rate step ${index + 1}.`);
    return verdict;
  });
}

/** A string, or a brace outside one. */
const STRING_OR_BRACE = /"(?:[^"\\]|\\.)*"|[{}]/gs;
/** An escape that JSON knows, or else a lone backslash. \frac and \times are taken for LaTeX. */
const ESCAPE = /\\(["\\/n]|u[0-9a-fA-F]{4}|[bfrt](?![a-zA-Z]))?/g;

/** The last `{"steps": …}` in a text, whatever prose or code fence is around it. */
function findJson(text: string): unknown {
  const start = [...text.matchAll(/\{\s*"steps"\s*:/g)].at(-1)?.index;
  if (start === undefined) throw new CallFailed("malformed", 'The reply holds no JSON with "steps".');
  const json = text.slice(start).replace(ESCAPE, (whole, known) => (known ? whole : "\\\\"));
  let depth = 0;
  for (const { 0: token, index } of json.matchAll(STRING_OR_BRACE)) {
    if (token === "{") depth++;
    if (token !== "}" || --depth > 0) continue;
    try {
      return JSON.parse(json.slice(0, index + 1));
    } catch {
      break;
    }
  }
  throw new CallFailed("malformed", "The reply's JSON is broken.");
}
