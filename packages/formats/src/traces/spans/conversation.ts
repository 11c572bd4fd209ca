import type { StepRecord, ToolCall, ToolResult } from "@stepmark/core";
import { isObject } from "../../json/parse-json.ts";
import { asObject } from "../../readers/fields.ts";
import { underCall } from "../agents.ts";
import { resultStep } from "../dialects.ts";

/** A tool call, which may be met in a model's output, as a span, and in later inputs. */
export interface Call {
  call: ToolCall & { id: string };
  key: string;
  conversation: Conversation;
  result?: ToolResult;
  /** Set once its span is found, and once a later input has shown its result. */
  hasSpan?: true;
  isInHistory?: true;
  /** Set where only a span tells of it, as when the model writes code. */
  isImplied?: true;
  subAgent?: Conversation;
}

interface Entry {
  step: StepRecord;
  words: string;
  calls: Call[];
}

const wordsOf = (text: string): string => text.replace(/\s+/g, " ").trim();

/** Ids differ between a call's copies, and so does the spelling of its arguments. */
export function keyOfCall({ name, arguments: text }: ToolCall): string {
  const sorted = (_: string, value: unknown): unknown =>
    isObject(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
      : value;
  return `${name} ${JSON.stringify(asObject(text) ?? (text || {}), sorted)}`;
}

export function openingOf(steps: StepRecord[]): string | undefined {
  const first = steps.find((step) => step.role === "user");
  return first && wordsOf(first.text);
}

/** One conversation, built from model calls that each repeat some or all of it. */
export class Conversation {
  /** Its first user's message. */
  opening: string | undefined;
  private readonly entries: Entry[] = [];
  /** The calls of the whole trace, sub-agents' included. */
  private readonly allCalls: Call[];

  constructor(allCalls: Call[]) {
    this.allCalls = allCalls;
  }

  /** Adds what is new in a model call's input: what follows the last reply in it that is known. */
  addInput(input: StepRecord[], agent: string | undefined): void {
    const known = input.findLastIndex((step) => this.indexOfReply(step) >= 0);
    const reply = input[known];
    // Without a known reply, it either starts from the opening again or holds only the new messages.
    const restarts = this.opening === openingOf(input);
    const since = reply ? this.indexOfReply(reply) : restarts ? 0 : this.lastReplyIndex();
    const before = this.entries.slice(Math.max(0, since));
    this.opening ??= openingOf(input);
    for (const [index, step] of input.entries()) {
      for (const result of step.toolResults ?? []) this.addResult(result, index > known, before);
      if (step.role === "tool" || (step.role === "assistant" && index <= known)) continue;
      const words = wordsOf(step.text);
      const earlier = index < known || step.role === "system" ? this.entries : before;
      const isRepeat = earlier.some((entry) => entry.words === words && sameImages(entry.step, step));
      if (step.role === "assistant") this.addReply({ ...step, toolResults: undefined }, agent);
      else if (words && !isRepeat)
        this.entries.push({ step: { ...step, toolResults: undefined }, words, calls: [] });
    }
  }

  addOutput(output: StepRecord[], agent: string | undefined): void {
    for (const step of output) {
      if (step.role === "assistant") this.addReply({ ...step, toolResults: undefined }, agent);
      for (const result of step.toolResults ?? [])
        this.addResult(result, true, this.entries.slice(this.lastReplyIndex()));
    }
  }

  /** Adds a call that no model's output has, to the latest reply. */
  addImpliedCall(call: ToolCall, agent: string | undefined): Call {
    const last = this.entries.at(-1);
    const entry =
      last?.step.role === "assistant" ? last : this.addEntry({ role: "assistant", text: "", agent });
    return Object.assign(this.addCall(entry, call), { isImplied: true });
  }

  toSteps(): StepRecord[] {
    return this.entries.flatMap(({ step, calls }) => [
      { ...step, toolCalls: calls.length > 0 ? calls.map(({ call }) => call) : undefined },
      ...calls.flatMap(({ call, result, subAgent }) => [
        ...underCall(subAgent?.toSteps() ?? [], call.id, call.name),
        ...(result ? [resultStep({ ...result, callId: call.id, name: call.name })] : []),
      ]),
    ]);
  }

  private addReply(step: StepRecord, agent: string | undefined): void {
    if (!step.text.trim() && !step.thinking && !step.toolCalls) return;
    const entry = this.addEntry({ ...step, agent: step.agent ?? agent });
    for (const call of step.toolCalls ?? []) this.addCall(entry, call);
  }

  private addEntry(step: StepRecord): Entry {
    const entry = { step, words: wordsOf(step.text), calls: [] };
    this.entries.push(entry);
    return entry;
  }

  private addCall(entry: Entry, given: ToolCall): Call {
    const call = {
      id: given.id ?? `call-${this.allCalls.length + 1}`,
      name: given.name,
      arguments: given.arguments,
    };
    const added: Call = { call, key: keyOfCall(call), conversation: this };
    entry.calls.push(added);
    this.allCalls.push(added);
    return added;
  }

  /** What the model was shown replaces what the tool's span recorded. `recent` are the entries that it can answer. */
  private addResult(result: ToolResult, isNew: boolean, recent: Entry[]): void {
    const words = wordsOf(result.text);
    const latest = this.entries[this.lastReplyIndex()]?.calls ?? [];
    const open = latest.filter((each) => !each.isInHistory);
    const hasId = (each: Call): boolean => each.call.id === result.callId;
    const isShown = (each: Call): boolean =>
      each.result !== undefined && words.includes(wordsOf(each.result.text));
    // Some models give every call the same id, which then says nothing of an old result.
    const withId = this.allCalls.filter((each) => each.conversation === this && hasId(each));
    const named = (isNew && open.find(hasId)) || (isNew || withId.length === 1 ? withId.at(-1) : undefined);
    if (!named && !isNew) return;
    const call = named ?? open.find(isShown) ?? open.find((each) => !each.isImplied);
    if (call?.isInHistory) return;
    if (call) {
      call.result = { ...call.result, ...result };
      call.isInHistory = true;
    } else if (!recent.some((entry) => entry.words === words || entry.calls.some(isShown))) {
      this.entries.push({ step: resultStep(result), words, calls: [] });
    }
  }

  private lastReplyIndex(): number {
    return this.entries.findLastIndex(({ step }) => step.role === "assistant");
  }

  /** A framework may trim a reply, or add a stop sequence, before it sends it back. */
  private indexOfReply(step: StepRecord): number {
    if (step.role !== "assistant") return -1;
    const [call] = step.toolCalls ?? [];
    const [key, words] = [call && keyOfCall(call), wordsOf(step.text)];
    const isAlike = (other: string): boolean =>
      other === words ||
      (Math.min(other.length, words.length) > 40 && (other.startsWith(words) || words.startsWith(other)));
    return this.entries.findLastIndex(
      (entry) =>
        entry.step.role === "assistant" &&
        (entry.calls.some((each) => each.key === key || each.call.id === call?.id) ||
          (words !== "" && isAlike(entry.words))),
    );
  }
}

function sameImages(a: StepRecord, b: StepRecord): boolean {
  return (a.images ?? []).every(({ url }, index) => url === (b.images?.[index]?.url ?? url));
}
