/** Notices that a file holds a reasoning model's long thinking, so that the import can suggest `reasoning`. */
import { reasoningTurnOf, type SolutionRecord, type StepRecord, takesRating } from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import { THINKING_NAMES } from "../readers/column-mapping.ts";
import { THINK_TAG } from "./split-solution.ts";

const LONG = 2000;
/** Thinking that nothing marks as such is known by having this many paragraphs that doubt or start afresh. */
const DOUBTS = 3;

/** Counts a model's replies: solutions that came as one text, or a trace's turns. */
export class ReasoningTally {
  private replies = 0;
  private long = 0;

  add({ steps, samples: [{ extra = {} }] }: SolutionRecord): void {
    if (!steps) return;
    if (steps.some((step) => step.role)) {
      for (const step of steps.filter(takesRating)) this.count([step], step.thinking);
    } else this.count(steps, extra[findColumn(Object.keys(extra), THINKING_NAMES) ?? ""]);
  }

  get isLong(): boolean {
    return this.long > 0 && 3 * this.long >= this.replies;
  }

  describe(): string[] {
    const advice =
      "This looks like a model's long reasoning, which is quicker to label when it is cut into thoughts (--split reasoning). To change the cuts afterwards, undo the import first.";
    return this.isLong ? [advice] : [];
  }

  private count(steps: StepRecord[], thinking: unknown): void {
    this.replies++;
    if ((typeof thinking === "string" && thinking.length >= LONG) || holdsLongThinking(steps)) this.long++;
  }
}

function holdsLongThinking(steps: StepRecord[]): boolean {
  if (steps.reduce((sum, { text }) => sum + text.length, 0) < LONG) return false;
  if (steps.some(({ text, extra }) => extra?.think || text.search(THINK_TAG) >= 0)) return true;
  const turns = steps.flatMap(({ text }) => text.split("\n\n")).map(reasoningTurnOf);
  return turns.filter((turn) => turn === "doubt" || turn === "alternative").length >= DOUBTS;
}
