import { type Json, type JsonObject, type SolutionRecord, takesRating } from "@stepmark/core";
import { normaliseName } from "../column-names.ts";
import { visitPaths } from "../nested-paths.ts";
import { asList, asObject } from "../readers/fields.ts";
import { isScoreKey } from "../readers/scores.ts";
import { labelList, spellingOf } from "./spellings.ts";

const ERROR = "(?:error|mistake|wrong|incorrect|bad|fault|failure|failed)";
const FIRST_ERROR_NAME = new RegExp(
  `(?:first|earliest)${ERROR}|${ERROR}(?:step|section|line|turn|index|indices|idx|pos|loc|at$)|step${ERROR}`,
);
const RATINGS_NAME =
  /label|rating|correct|valid|verdict|judg|annotation|grade|mark|reward|gt$|^step.*(?:ok|tag|sign)/;
const ONE_LABEL_NAME = /^(?:step|gold|human)?label$/;
/** A model's guess is not a label. */
const GUESS_NAME = /pred|guess/;
const MAX_KEYS = 20;

const ADVICE = {
  ratings: (key: string) =>
    `a rating for each step, but was not read as one. To use it, map it (--field ratings=${key})`,
  firstError: (key: string) =>
    `a first error, but was not read as one. To use it, map it (--field firstError=${key}, with --count-from 0 or 1)`,
  either: (key: string) =>
    `a first error or an outcome, but was read as neither. To use it, map it (--field firstError=${key}, or --field isCorrect=${key})`,
};
type Kind = keyof typeof ADVICE;

/** Watches what readers leave over of each record, for keys that look like labels. */
export class UnusedLabels {
  private readonly found = new Map<string, Kind>();
  private readonly known: ReadonlySet<string>;

  /** `known` are keys that the reader understands, although it keeps them. */
  constructor(known: readonly string[]) {
    this.known = new Set(known);
  }

  get keys(): string[] {
    return [...this.found.keys()];
  }

  describe(): string[] {
    return Array.from(
      this.found,
      ([key, kind]) => `"${key}" looks like ${ADVICE[kind](/\s/.test(key) ? JSON.stringify(key) : key)}.`,
    );
  }

  /** `row` is what the record was read from. */
  add({ samples: [{ metadata, extra }], steps }: SolutionRecord, row: JsonObject): void {
    if (!steps) return;
    const check = (path: string, value: Json): void => {
      if (this.found.size >= MAX_KEYS || this.found.has(path)) return;
      const kind = kindOf(path, value, steps.length);
      if (kind) this.found.set(path, kind);
    };
    for (const [key, value] of Object.entries({ ...metadata, ...extra })) {
      if (this.known.has(key) || isScoreKey(key)) continue;
      const path = key in row || !(key in metadata) ? key : `metadata.${key}`;
      check(path, value);
      visitPaths(path, value, check);
    }
    if (!steps.some((step) => step.extra)) return;
    const list = Object.keys(row).find((key) => asList(row[key])?.length === steps.length) ?? "steps";
    const ofSteps = steps.filter(takesRating).map((step) => step.extra ?? {});
    // Flags such as `think` have a value for each step too, so here the name must tell.
    visitPaths(list, ofSteps, (path, value) => void (RATINGS_NAME.test(nameOf(path)) && check(path, value)));
  }
}

function nameOf(path: string): string {
  return normaliseName(path.slice(path.lastIndexOf(".") + 1));
}

function kindOf(path: string, value: Json, stepCount: number): Kind | undefined {
  const name = nameOf(path);
  if (value === null || GUESS_NAME.test(name)) return undefined;
  const list = asList(value);
  const isNumber = (item: Json): boolean =>
    typeof item !== "object" && /^(?:step ?)?-?\d+(?:\.0)?$/i.test(String(item));
  if (FIRST_ERROR_NAME.test(name) && list?.length !== 0 && (list ?? [value]).every(isNumber))
    return "firstError";
  if (ONE_LABEL_NAME.test(name) && (isNumber(value) || ["good", "bad"].includes(spellingOf(value))))
    return "either";

  const isNamed = RATINGS_NAME.test(name);
  if (!isNamed && (stepCount < 2 || list?.length !== stepCount)) return undefined;
  const byIndex = Object.entries(asObject(value) ?? {}).map(([key, item]) =>
    /^\d+$/.test(key) ? item : "other",
  );
  const items = list ?? (byIndex.length > 0 ? byIndex : (labelList(value) ?? []));
  // One value that is not in a list is a verdict on the whole, such as a reward.
  if (!list && byIndex.length === 0 && items.length < 2) return undefined;
  const spellings = items.map(spellingOf).filter((spelling) => spelling !== "blank" && spelling !== "none");
  const isRatings = spellings.length > 0 && !spellings.includes("other");
  return isRatings ||
    (/^step(?:label|rating)|^(?:label|rating)s$/.test(name) && items.length === stepCount && stepCount > 1)
    ? "ratings"
    : undefined;
}
