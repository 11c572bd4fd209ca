/** Sums of four numbers, worked in three additions and a closing step, and a model that can do them. */

export function sumProblem(index) {
  const terms = [index + 1, 200, 3000, 40_000];
  return { problem: `What is ${terms.join(" + ")}?`, answer: String(index + 43_201), terms };
}

/** Steps with `slip` added in the addition at `errorAt`, and carried on to the answer. */
function work([first, ...terms], errorAt = -1, slip = 1) {
  let total = first;
  const steps = terms.map((term, index) => {
    const before = total;
    total += term + (index === errorAt ? slip : 0);
    return `${before} + ${term} = ${total}`;
  });
  return [...steps, `The answer is \\boxed{${total}}.`];
}

/** A record to import. The scripted judge overlooks a slip of `UNSEEN_SLIP`. */
export function sumSolution(index, errorAt = -1, slip = 1) {
  const { problem, answer, terms } = sumProblem(index);
  return { problem, ground_truth_answer: answer, steps: work(terms, errorAt, slip) };
}
export const UNSEEN_SLIP = 100;

const additionsIn = (text) =>
  Array.from(text.matchAll(/(\d+) \+ (\d+) = (\d+|\[\?\])/g), (match) => match.slice(1).map(Number));
const slipIn = ([a, b, total]) => total - a - b;

/** The reply to one of the default prompts, the `turn`th time that it is asked, from 0. */
export function reply(prompt, model, turn) {
  const terms = /What is ([\d +]+)\?/.exec(prompt)?.[1].split(" + ").map(Number) ?? [1, 1];
  const sum = terms.reduce((total, term) => total + term);
  const additions = additionsIn(prompt);

  if (prompt.startsWith("Check a solution")) {
    const steps = Array.from(prompt.matchAll(/\[Step (\d+)\]\n(.*)/g), ([, step, text]) => {
      const slip = additionsIn(text).map(slipIn)[0] ?? 0;
      return slip === 0 || slip === UNSEEN_SLIP
        ? { step: Number(step), rationale: "It adds up.", rating: 1, confidence: 0.9 }
        : { step: Number(step), rationale: `It is out by ${slip}.`, rating: -1, confidence: 0.8 };
    });
    return `Here is my verdict.\n\`\`\`json\n${JSON.stringify({ steps })}\n\`\`\``;
  }
  if (prompt.startsWith("Finish this solution")) {
    // It carries any slip on, and makes one of its own every fourth time.
    const slips = additions.reduce((total, addition) => total + slipIn(addition), turn % 4 === 3 ? 7 : 0);
    return `Adding the rest gives \\boxed{${sum + slips}}.`;
  }
  if (prompt.startsWith("Here is a problem")) {
    const needs = { "needs-every-step": terms.length - 1, "needs-any-step": 1 }[model] ?? 0;
    return `\\boxed{${additions.length >= needs ? sum : 0}}`;
  }
  // Every other solution is out by one from its second step.
  return work(terms, turn % 2 === 1 ? 1 : -1).join("\n\n");
}
