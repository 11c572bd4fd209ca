/** A script that answers in a model's place. It looks up the demo's own maths, and errs on purpose now and then. */
import { NO_ERROR, PROMPTED_KINDS, type PromptedKind, type Random, seededRandom } from "@stepmark/core";
import { DEFAULT_PROMPTS } from "../llm/default-prompts.ts";
import { type DemoSolution, everySolution } from "./records.ts";

/** `ways` are the problem's solutions, the sound one first. `shown` is the one that the prompt holds most of. */
type Script = (
  asked: { prompt: string; ways: DemoSolution[]; shown: DemoSolution },
  random: Random,
) => string;

const SKILL = 0.8;

const working = ({ line }: DemoSolution): string[] => line.steps.map((step) => step.split("\n\n")[0] ?? "");
const boxed = (answer: unknown): string => `The answer is $\\boxed{${answer}}$.`;

const SCRIPTS: Record<PromptedKind, Script> = {
  generate({ ways, shown }, random) {
    const way = ways[Math.floor(random() * ways.length)] ?? shown;
    return `${working(way).join("\n\n")} ${boxed(way.line.answer)}`;
  },
  judge({ shown }, random) {
    const blamed = random() < SKILL ? shown.firstError : NO_ERROR;
    const steps = shown.line.steps.map((_, index) => ({
      step: index + 1,
      rating: index === blamed ? -1 : 1,
      rationale: `Simulated: ${index === blamed ? shown.explanation : "no fault found."}`,
      confidence: Number((0.99 - 0.3 * random() ** 3).toFixed(2)),
    }));
    return JSON.stringify({ steps });
  },
  rollouts: ({ shown }, random) => boxed(random() < SKILL ? shown.line.answer : 0),
  necessity({ prompt, shown }, random) {
    // The answer is hidden, so the last step is dropped, and only a step's first words are sure to be left.
    const missing = working(shown)
      .slice(0, -1)
      .filter((step) => /\d/.test(step) && !prompt.includes(step.slice(0, 6)));
    return boxed(random() < 0.5 ** missing.length ? shown.line.answer : 0);
  },
};

/** Replies to a default prompt about one of the demo's problems. Null for anything else. */
export function standInReplies(): (prompt: string) => string | null {
  const known = everySolution();
  const turns = new Map<string, number>();
  return (prompt) => {
    const kind = PROMPTED_KINDS.find((each) => prompt.startsWith(DEFAULT_PROMPTS[each].text.slice(0, 40)));
    const ways = known.filter(({ line }) => prompt.includes(line.problem));
    const held = (way: DemoSolution): number => working(way).filter((step) => prompt.includes(step)).length;
    const [shown] = ways.toSorted((a, b) => held(b) - held(a));
    if (!kind || !shown) return null;
    const turn = (turns.get(prompt) ?? 0) + 1;
    turns.set(prompt, turn);
    return SCRIPTS[kind]({ prompt, ways, shown }, seededRandom(`${turn} ${prompt}`));
  };
}
