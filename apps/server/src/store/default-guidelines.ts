import type { Protocol } from "@stepmark/core";

export const RATINGS = `## The ratings

- **Positive (1):** the step is correct, and it moves the solution on.
- **Neutral (2):** the step is correct, but makes no progress. It restates, repeats, or plans without doing anything.
- **Negative (3):** anything else. It is false, does not follow from what came before, misreads the problem, or cannot be understood.

Judge each step by what comes before it, not by how the solution ends. A right answer can rest on a wrong step, and a slow route is not a wrong one.`;

export const WHEN_STUCK = `## When you are stuck

- Flag the step as **unsure**, and then rate it as best you can. A reviewer will look at it.
- **Give up** if you cannot follow the subject well enough to judge. That is better than a guess.
- Report a **bad problem** if it is unclear, incomplete or cannot be solved, or if its expected answer is wrong.`;

const DEFAULTS: Record<Protocol, string> = {
  "first-error": `Read the problem, then rate the steps in order. The first negative step ends the task.

${RATINGS}

## Finding the first error

- Check every calculation yourself. Use paper if it helps.
- Mark the step where the mistake is made, not the later one where it shows.
- A step with several claims is negative if any one of them is wrong.
- A true claim with a gap that a careful reader can fill is positive. If it needs a real argument that is missing, it is negative.
- A mistake still counts when a later step corrects it.
- A final answer that differs from the expected one means that some step is negative, even if only the last.

${WHEN_STUCK}`,

  "every-step": `Read the problem, then rate every step, including those after a mistake.

${RATINGS}

## After a mistake

Judge each step on its own. One that carries an earlier mistake forward without adding another is not negative. One that notices and mends it is positive.

## Agent traces

System, user and tool turns are context. Rate what the assistant says and the tools it calls.

- A call is negative if it is the wrong tool, has wrong or invented arguments, or breaks a rule that the system prompt sets.
- A call that fails through no fault of the assistant is not negative.
- A needless call that does no harm is neutral.
- A reply is negative if it claims something that the tool results do not support.

${WHEN_STUCK}`,

  branching: `Read the problem, then build a solution one step at a time from a model's candidates.

${RATINGS}

## Going on

- Rate every candidate by itself, as the next step after those that you have taken.
- Go on from the positive candidate that you find best.
- With no positive one, write the step yourself, or go on from a neutral one. Write one step, not the rest of the solution.
- The task ends at a step that states the final answer. In a step of your own, write "The answer is" and then the answer.

## When you are stuck

- **Give up** if you cannot follow the subject, or if the solution is going nowhere. Your ratings so far are kept.
- Report a **bad problem** if it is unclear, incomplete or cannot be solved, or if its expected answer is wrong.`,
};

export function defaultGuidelines(protocol: Protocol): string {
  return DEFAULTS[protocol];
}
