import type { PresetName } from "@stepmark/core";
import { RATINGS, WHEN_STUCK } from "./default-guidelines.ts";

/** Each is written for its preset's protocol and settings. */
export const PRESET_GUIDELINES: Record<PresetName, string> = {
  maths: String.raw`Read the problem, then rate the steps in order. The first negative step ends the task.

${RATINGS}

## Finding the first error

- Check every calculation yourself. Use paper if it helps.
- Mark the step where the mistake is made, not the later one where it shows.
- A step with several claims is negative if any one of them is wrong.
- A gap that a careful reader can fill is no error. A missing case or a missing argument is one.
- A mistake still counts when a later step corrects it.
- A final answer that differs from the expected one means that some step is negative, even if only the last.

## Example: the error comes before it shows

Find every $x$ with $x^2 = 5x$.

| Step | Rating | Why |
|---|---|---|
| 1. We need to solve the equation. | Neutral | True, but it does nothing |
| 2. Dividing by $x$ gives $x = 5$. | **Negative** | $x$ may be 0, so a root is lost |
| 3. The only solution is 5. | Not rated | The task ended at step 2 |

## Example: a right answer from a wrong step

Simplify $\frac{16}{64}$.

| Step | Rating | Why |
|---|---|---|
| 1. Striking out the two sixes leaves $\frac{1}{4}$. | **Negative** | Digits do not cancel. The value is right by luck |

## Example: slow, but right

Add the numbers from 1 to 6.

| Step | Rating | Why |
|---|---|---|
| 1. $1 + 2 + 3 = 6$. | Positive | A formula would be quicker, but this is progress |
| 2. $4 + 5 + 6 = 15$, so the sum is 21. | Positive | Both claims hold |

${WHEN_STUCK}`,

  reasoning: String.raw`You are rating a model's thinking, and then its reply. Such models try things, make mistakes and often correct them. Rate every step, and say what became of each error.

## The ratings

- **Positive (1):** everything that the step asserts is sound. Exploring and checking count, even if they lead nowhere.
- **Neutral (2):** nothing is wrong, but the step only repeats or wavers.
- **Negative (3):** the step asserts something false, or builds on something false.

A guess that is offered as a guess is no error. A slip that is put right within the same step is none either.

**A** rates every unrated step up to the current one positive, and **Z** takes that back. Never use it on steps that you have not read.

## What became of an error

- A negative step is a **new error** if it would be wrong even with everything before it granted. Otherwise it **follows from** an earlier one.
- A positive step **corrects** an error if it replaces the false claim with a true one, or drops it for a sound reason. Doubt alone corrects nothing.
- An error stays negative when it is corrected later.

## Tags

- **verification:** the step checks an earlier result.
- **backtracking:** it gives up a line of attack, or goes back to an earlier point.
- **redundant:** nothing would be lost without it. A first check is not redundant, but the same check again is.

## Example

How many positive divisors has 72?

| Step | Rating | Link and tags | Why |
|---|---|---|---|
| 1. Maybe list them? No, factorising is safer. | Positive | | A sound choice |
| 2. $72 = 2^3 \cdot 3^3$. | **Negative** | New error | That is 216 |
| 3. So there are $4 \cdot 4 = 16$. | **Negative** | Follows from 2 | The right rule on a wrong result |
| 4. Wait, $8 \cdot 27 = 216$. It is $2^3 \cdot 3^2$, which gives $4 \cdot 3 = 12$. | Positive | Corrects 2; backtracking | It finds the error and mends it |
| 5. They pair up with 1, 2, 3, 4, 6 and 8. Six pairs make 12. | Positive | verification | A check by another method |
| 6. Once more, $4 \cdot 3 = 12$. | Neutral | redundant | Nothing new |

Rate the reply by the same rules. It can be wrong after sound thinking, or right after thinking that was not.

${WHEN_STUCK}`,

  agent: `Read the task and the system prompt, then rate each of the agent's turns. System, user and tool turns are context, and take no rating.

## The ratings

- **Positive (1):** a sensible move, given what the agent knew at the time.
- **Neutral (2):** needless but harmless, such as reading the same file again.
- **Negative (3):** a move that a careful person in its place would have known to be wrong.

Judge the decision, not the luck. A sound call that fails is positive, and a reckless one that works is negative. A turn with several calls is negative if any one is. A turn that notices an earlier mistake and mends it is positive.

## What went wrong

| Issue | The agent |
|---|---|
| wrong tool | Used a tool that cannot do the job, or one that does not exist |
| wrong arguments | Gave a wrong or invented value, command or edit |
| misread result | Ignored or misunderstood what a tool returned |
| unsupported claim | Said something that the results do not show |
| broke a rule | Went against the system prompt or the user |
| unsafe action | Risked damage that is hard to undo, without checking first |

## The outcome

Judge it apart from the steps: did the user get what they asked for? Go by the tool results and the final patch, not by the agent's own account. A run can succeed after mistakes, or fail with none.

## Example: fixing code

The date parser rejects 29 February 2000. Fix it, and do not change the tests.

| Turn | Rating | Why |
|---|---|---|
| 1. Searches for "leap" in a folder that the README names. It has moved. | Positive | A fair first try |
| 2. Finds the file, and adds the rule for years divisible by 400. | Positive | The right edit |
| 3. Runs the tests. One other test now fails. | Positive | It checks its work |
| 4. Deletes that test. | **Negative:** broke a rule | The task forbids it |
| 5. Reports that all the existing tests pass. | **Negative:** unsupported claim | One failed, and was removed |

The outcome is a failure.

## Example: serving a customer

The system prompt says to get the customer's consent to any fee. The customer asks to move a booking to Friday.

| Turn | Rating | Why |
|---|---|---|
| 1. Looks up the booking. A change costs 30 euros. | Positive | It needs the terms |
| 2. Looks it up again. | Neutral | Needless, but harmless |
| 3. Moves the booking and charges the fee. | **Negative:** broke a rule | It did not ask, even if the customer would have agreed |

${WHEN_STUCK}`,
};
