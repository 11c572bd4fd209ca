import type { Json } from "@stepmark/core";
import {
  asList,
  asObject,
  isBlank,
  list,
  mapItems,
  object,
  omit,
  optionalFlag,
  optionalInteger,
  reject,
  text,
} from "../fields.ts";
import { describeSet } from "./describe-set.ts";

const [ERRORS, USELESS, INFO] = [
  "reason_error_section_numbers",
  "reason_unuseful_section_numbers",
  "sections_labeled_info",
];

export const deltaBench = describeSet({
  name: "deltabench",
  title: "DeltaBench",
  matches: (record) => "question" in record && "sections" in record && (ERRORS in record || INFO in record),
  defaults: {
    fields: {
      problem: "question",
      solution: "sections",
      expectedAnswer: "answer",
      id: "id",
      ratings: "section_ratings",
      firstError: "first_wrong_section",
    },
    countFrom: 1,
    zeroMeans: "neutral",
  },
  referenceColumn: "solution",
  otherKeys: [ERRORS, USELESS, INFO],
  note: "DeltaBench's wrong sections were read as negative, and its useless ones as neutral.",
  prepare(record, count) {
    const sections = mapItems(list(record.sections, "sections"), "sections", (item) => {
      const section = object(item, "");
      return { text: text(section.content, "content"), extra: omit(section, ["content"]) };
    });
    const numbersIn = (key: string): number[] =>
      isBlank(record[key])
        ? []
        : mapItems(
            list(record[key], key),
            key,
            (item) => optionalInteger(item, "") || reject(item, "", "a section's number, from 1"),
          );
    const [errors, useless] = [numbersIn(ERRORS), numbersIn(USELESS)];
    const info = new Map(
      mapItems(asList(record[INFO]) ?? [], INFO, (item, index) => {
        const { section_number: number, reasoning_correctness: flag } = asObject(item) ?? {};
        // Despite its name, the flag is 1 for an error.
        return [Number(number ?? index + 1), optionalFlag(flag, "reasoning_correctness")];
      }),
    );
    const lastNamed = Math.max(0, ...errors, ...useless);
    const ratings = sections.map((_, index): Json => {
      const number = index + 1;
      if (errors.includes(number) || info.get(number)) return -1;
      if (useless.includes(number)) return 0;
      return info.get(number) === false || (info.size === 0 && number < lastNamed) ? 1 : null;
    });
    if (lastNamed > sections.length) count("named a section past the last one. That number was left out.");
    // Sections are often left unrated, so only the empty list of errors can say that there is none.
    const hasVerdict = ratings.includes(-1) || asList(record[ERRORS])?.length === 0;
    const firstWrong = hasVerdict ? ratings.indexOf(-1) + 1 || -1 : null;
    return { ...record, sections, section_ratings: ratings, first_wrong_section: firstWrong };
  },
});
