import { escapeRegExp, type SolutionRow, type Step, stepText } from "@stepmark/core";
import { type Db, prepared, problems, samples, solutionSteps, solutions, visible } from "@stepmark/db";
import { type SQL, sql } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";

/** How many characters are shown on either side of a match. */
const AROUND = 36;
const LONGEST_PARAGRAPH = 4000;

function patternOf(phrase: string): RegExp {
  return new RegExp(escapeRegExp(phrase), "iu");
}

/** The first step that holds a phrase, in any case. */
export function findInSteps(steps: readonly Step[], phrase: string): SolutionRow["found"] {
  const { plain } = patternsOf(phrase);
  for (const [step, text] of steps.map(stepText).entries()) {
    const match = plain.exec(text);
    if (!match) continue;
    const [before, after] = [text.slice(0, match.index), text.slice(match.index + match[0].length)];
    // A cut falls between words where there are any, and never inside a surrogate pair.
    return {
      step,
      before: before.length > AROUND ? `…${before.slice(-AROUND).replace(/^\S*\s|^\p{Cs}/u, "")}` : before,
      text: match[0],
      paragraph: paragraphWithMaths(before, match[0], after),
      after: after.length > AROUND ? `${after.slice(0, AROUND).replace(/\s\S*$|\p{Cs}$/u, "")}…` : after,
    };
  }
  return null;
}

/** Only a whole paragraph can be typeset, since a cut may fall inside a formula. */
function paragraphWithMaths(
  before: string,
  match: string,
  after: string,
): { text: string; at: number } | undefined {
  const start = before.slice(Math.max(0, before.lastIndexOf("\n\n")));
  const text = start + match + after.split("\n\n", 1)[0];
  return text.length <= LONGEST_PARAGRAPH && /\$|\\[([]/.test(text) ? { text, at: start.length } : undefined;
}

let last = { phrase: "", plain: /(?:)/, inJson: /(?:)/ };

/** A scan asks for the same phrase once a row. */
function patternsOf(phrase: string): typeof last {
  if (last.phrase !== phrase) {
    // `stepText` puts brackets round a tool's arguments and breaks between a turn's parts. The stored JSON has neither.
    const longest = phrase.split(/[()\n]/).reduce((a, b) => (b.length > a.length ? b : a));
    last = { phrase, plain: patternOf(phrase), inJson: patternOf(JSON.stringify(longest).slice(1, -1)) };
  }
  return last;
}

// SQLite's own `like` folds the case of ASCII letters only.
const defineFunctions = prepared(({ $client }) =>
  $client
    .function("text_holds", (text: string, phrase: string) => Number(patternsOf(phrase).plain.test(text)))
    .function("steps_hold", (json: string, phrase: string) =>
      // Parsing is the slow part, and most rows can be ruled out without it.
      Number(patternsOf(phrase).inJson.test(json) && findInSteps(JSON.parse(json), phrase) !== null),
    ),
);

/** A condition on `solutions`: the phrase is in the problem or a step, or is the id of a sample. */
export function holdsPhrase(db: Db, project: Project, phrase: string): SQL {
  defineFunctions(db);
  return sql`(
    (select text_holds(${problems.text}, ${phrase}) from ${problems} where ${problems.id} = ${solutions.problemId})
    or (select steps_hold(${solutionSteps.steps}, ${phrase}) from ${solutionSteps} where ${solutionSteps.solutionId} = ${solutions.id})
    or +${solutions.id} in (select ${samples.solutionId} from ${samples}
      where ${samples.projectId} = ${project.id} and ${samples.key} = ${phrase} and ${visible(samples)}))`;
}
