/** The ways in which files spell a step's rating and a first error. */
import type { Json, LabelReading, Rating } from "@stepmark/core";
import { asList, asObject, isBlank, reject } from "../readers/fields.ts";

export type Spelling = "1" | "0" | "-1" | "good" | "neutral" | "bad" | "none" | "blank" | "other";

const PATTERNS: [Spelling, RegExp][] = [
  ["1", /^\+?1(?:[.,]0+)?$/],
  ["0", /^-?0(?:[.,]0+)?$/],
  ["-1", /^[-−]1(?:[.,]0+)?$/],
  ["good", /^(?:\+|true|yes|correct|right|good|positive|wahr|vrai|verdadero)$/i],
  ["neutral", /^neutral$/i],
  ["bad", /^(?:[-−]|false|no|incorrect|wrong|bad|negative|falsch|faux|falso)$/i],
  ["none", /^(?:n\/?a|none|no[ _-]?errors?)$/i],
];

export function spellingOf(value: Json | undefined): Spelling {
  if (typeof value === "object" && value !== null) return "other";
  const word = String(value ?? "").trim();
  return PATTERNS.find(([, pattern]) => pattern.test(word))?.[0] ?? (isBlank(word) ? "blank" : "other");
}

/** As a number or as text. A table may have written 2 as 2.0. */
export function isWholeNumber(value: Json | undefined): boolean {
  return typeof value !== "object" && /^-?\d+(?:\.0)?$/.test(String(value));
}

/** The labels in a list, or in a cell such as "1, 0, -1" or "++-". */
export function labelList(value: Json | undefined): Json[] | undefined {
  const list = asList(value);
  if (list || typeof value === "object" || value === undefined) return list;
  const text = String(value).trim();
  if (text.length > 50_000 || /^-?[01]\.0+$/.test(text)) return text.length > 50_000 ? undefined : [text];
  const items = /^[+-]+$/.test(text) ? [...text] : text.split(/[\s,;|]+/);
  return items.every((item) => spellingOf(item) !== "other") ? items : undefined;
}

export function spellingsOf(value: Json): Spelling[] {
  const items = labelList(value) ?? Object.values(asObject(value) ?? { value });
  return items.length === 0 ? ["none"] : items.map(spellingOf);
}

export type ZeroMeaning = LabelReading["zeroMeans"];

const ZEROS = { wrong: -1, neutral: 0, right: 1 } as const;
const RATINGS = { "-1": -1, good: 1, neutral: 0, bad: -1, none: null, blank: null } as const;

/** Null for a step that has no rating. */
export function readRating(value: Json | undefined, zeroMeans: ZeroMeaning): Rating | null {
  const spelling = spellingOf(value);
  if (spelling === "other") return reject(value, "", "a rating: 1, 0 or -1, true or false, + or -");
  if (spelling === "1") return zeroMeans === "right" ? -1 : 1;
  return spelling === "0" ? ZEROS[zeroMeans] : RATINGS[spelling];
}
