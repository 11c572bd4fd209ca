import type { Json, JsonObject } from "@stepmark/core";
import { asList, asObject, FieldError, list, mapItems, object, omit, reject, text } from "../fields.ts";
import type { Count } from "../reader.ts";
import { describeSet } from "./describe-set.ts";

const LISTS = ["conversations", "messages"];
const listKey = (record: JsonObject): string => LISTS.find((key) => key in record) ?? "conversations";

export const rlhFlow = describeSet({
  name: "rlhflow",
  title: "RLHFlow's + and - conversations",
  matches(record) {
    const replies = (asList(record[listKey(record)]) ?? [])
      .map(asObject)
      .filter((turn) => roleOf(turn?.role) === "assistant");
    return replies.length > 0 && replies.every((turn) => isSign(turn?.content));
  },
  defaults: {
    fields: { problem: "problem", solution: "steps", ratings: "signs" },
    zeroMeans: "wrong",
    labelsBy: "model",
  },
  otherKeys: LISTS,
  prepare(record, count) {
    const key = listKey(record);
    const turns = mapItems(list(record[key], key), key, (item, index) => {
      const { role, content } = object(item, "");
      const wanted = index % 2 === 0 ? "user" : "assistant";
      if (roleOf(role) !== wanted) reject(role, "role", `"${wanted}", since steps and signs take turns`);
      if (wanted === "assistant" && !isSign(content)) reject(content, "content", "+ or -");
      return text(content, "content").trim();
    });
    if (turns.length % 2 === 1) throw new FieldError(key, "ends in a step that has no + or -");
    const [opening = "", ...rest] = turns.filter((_, index) => index % 2 === 0);
    const cut = endOfProblem(opening, key, count);
    return {
      ...omit(record, [key]),
      problem: opening.slice(0, cut).trim(),
      steps: [opening.slice(cut).trim(), ...rest],
      signs: turns.filter((_, index) => index % 2 === 1),
    };
  },
});

function roleOf(role: Json | undefined): string {
  return typeof role === "string" ? role.trim().toLowerCase() : "";
}

function isSign(content: Json | undefined): boolean {
  return typeof content === "string" && /^\s*[+-]\s*$/.test(content);
}

/** The first turn is the problem, a space and the first step. */
function endOfProblem(opening: string, field: string, count: Count): number {
  const marker = [...opening.matchAll(/Step\s1:/g)].at(-1)?.index ?? -1;
  if (marker > 0) return marker;
  const end = /(?:\?\s|？)\s*(?=\S)/.exec(opening) ?? /(?:[.!]\$*\s|。)\s*(?=\S)/.exec(opening);
  if (!end)
    throw new FieldError(
      `${field}[0].content`,
      'has no "Step 1:" or end of a sentence to show where the problem ends',
    );
  count(
    'had no "Step 1:", so the problem was taken to end at its first question mark, or else its first sentence.',
  );
  return end.index + end[0].length;
}
