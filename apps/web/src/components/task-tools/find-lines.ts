import { escapeRegExp, type Step } from "@stepmark/core";
import { readableJson } from "../editor/readable-json.ts";
import { pairCalls } from "../trace/pair-calls.ts";
import { terminalLines, withoutColours } from "../trace/terminal-html.ts";

/** A line of a task, with the step where it is shown, which for a result is its call's. */
export interface TaskLine {
  step: number;
  text: string;
}

export interface FoundLine extends TaskLine {
  /** Where the line's first match starts and ends. */
  start: number;
  end: number;
  /** How many matches in the same step come before it. */
  earlier: number;
}

/** Every line of the steps in the order of the screen, folded or not. */
export function linesOf(steps: readonly Step[]): TaskLine[] {
  const { resultsOf, callOf } = pairCalls(steps);
  return steps.flatMap(({ thinking = "", text, toolCalls = [], toolResults = [] }, step) =>
    [
      thinking,
      text,
      ...toolCalls.flatMap((call) => [
        call.name,
        call.arguments,
        ...(resultsOf.get(call) ?? []).map((result) => result.text),
      ]),
      ...toolResults.flatMap((result) => (callOf.has(result) ? [] : result.text)),
    ].flatMap((part) =>
      terminalLines(readableJson(part)).map((line) => ({ step, text: withoutColours(line) })),
    ),
  );
}

/** Matches the query as it is typed, in either case. */
export function patternOf(query: string): RegExp {
  return new RegExp(escapeRegExp(query), "giu");
}

export function findLines(lines: TaskLine[], query: string): FoundLine[] {
  if (query.trim() === "") return [];
  const pattern = patternOf(query);
  const seen = new Map<number, number>();
  return lines.flatMap((line) => {
    const matches = line.text.match(pattern);
    if (!matches) return [];
    const [start, earlier] = [line.text.search(pattern), seen.get(line.step) ?? 0];
    seen.set(line.step, earlier + matches.length);
    return { ...line, start, end: start + matches[0].length, earlier };
  });
}
