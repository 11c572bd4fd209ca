import { expect, test } from "vitest";
import { createScene, solutions } from "../testing/scene.ts";

test("the card gives counts, protocol, settings, agreement and what was left out, and names nobody", async () => {
  const scene = await createScene({ overlap: 2 });
  await scene.import(solutions(5));
  const people = [scene.person("Annabel"), scene.person("Bartholomew")];
  for (const person of people) await person.label((task) => (task.problem === "task 0" ? -1 : 1), 4);
  const { card } = (await scene.exportText({ training: true, card: true, annotator: ["Annabel"] })).summary;
  for (const part of [
    "| Problems | 4 |",
    "| Verdicts | 4 |",
    "| With an error | 3 |",
    "| Positive steps | 7 |",
    "| Negative steps | 3 |",
    "`first-error`",
    "| `overlap` | 2 |",
    "| Same first error | 100% (",
    "1 unfinished",
    "the work of 1 chosen annotator",
    "Agreement within that part was not measured",
  ])
    expect(card).toContain(part);
  for (const { name, user } of people)
    for (const word of [name, user.labeler]) expect(card).not.toContain(word);

  const everything = (await scene.exportText({ card: true })).summary.card;
  for (const part of ["| Annotations | 8 |", "| Labelers | 2 |", "| Positive steps | 14 |"])
    expect(everything).toContain(part);
  expect(everything).not.toContain("only a part");
});
