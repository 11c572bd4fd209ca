import { expect, test } from "vitest";
import { exampleOf } from "../testing/examples.ts";
import { jsonLines, recordsOf, writeAll } from "../testing/files.ts";
import { fillNulls } from "../testing/fill-nulls.ts";

const annotation = { labeler: "x", finish_reason: "solution", steps: [{ rating: 1 }, { rating: null }] };
const bare = {
  problem: "bare",
  steps: [
    { text: "a", role: "assistant", tool_calls: [{ name: "f", arguments: "{}" }] },
    { text: "", role: "tool", tool_results: [{ text: "r" }] },
  ],
  is_correct: null,
  tool_definitions: [{ name: "f" }],
  scorers: [{ name: "s", orm_score: 1 }],
  labelled_under: { overlap: 2 },
  annotations: [annotation],
};
const full = {
  ...bare,
  images: [{ url: "a.png" }],
  steps: [
    {
      text: "a",
      role: "assistant",
      tool_calls: [{ id: "1", name: "f", arguments: "{}" }],
      extra: { Text: 1 },
    },
    { text: "", role: "tool", tool_results: [{ call_id: "1", name: "f", text: "r", is_error: true }] },
  ],
  tool_definitions: [{ name: "f", description: "d" }],
  scorers: [{ name: "s", kind: "judge", prm_score: 0.5 }],
  labelled_under: { secondLook: false, weighed: { votes: 2, leader: null } },
  annotations: [
    {
      ...annotation,
      kind: "review",
      standing: "held",
      tie_break: true,
      reason: "why",
      steps: [
        { rating: 1, unsure: true, comment: "c", rubric: { a: true } },
        { rating: null, rubric: { b: false } },
      ],
      earlier_revisions: [{ finish_reason: "give_up", steps: [] }],
    },
  ],
};

test("an export with a null for each absent key reads as it did without", async () => {
  const filled = jsonLines(...fillNulls([bare, full]));
  expect(filled).toContain('"unsure":null');
  expect(await recordsOf(filled)).toEqual(await recordsOf(jsonLines(bare, full)));
});

test("such nulls in a PRM800K record's layout lose no rating", async () => {
  const line = exampleOf("prm800k");
  const [first, second] = line.label.steps;
  first.completions[0].flagged = true;
  second.completions.unshift({ text: "Another.", rating: 1, flagged: false });
  const other = structuredClone(line);
  other.label.steps[0].completions.unshift({ text: "Yet another.", rating: 0, flagged: false });
  other.label.steps[0].chosen_completion = 1;
  const records = await recordsOf(jsonLines(line, other));
  const exported = writeAll("stepmark", records)
    .trim()
    .split("\n")
    .map((each) => JSON.parse(each));
  const filled = jsonLines(...fillNulls(exported));
  expect(filled).toContain('"own":null');
  expect(writeAll("prm800k", await recordsOf(filled))).toBe(writeAll("prm800k", records));
});
