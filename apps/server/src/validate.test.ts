import { ROUTE_GROUPS, settingsSchema } from "@stepmark/core";
import { expect, it } from "vitest";
import { validate } from "./validate.ts";

function fieldsAtFault(schema, value) {
  try {
    validate(schema, value, "It");
    return [];
  } catch (error) {
    return error.fields;
  }
}

it.each([
  ["screening.passMark", 75, "Must be at most 1. For 75%, enter 0.75."],
  ["overlap", 75, "Must be at most 50."],
  ["overlap", 1.5, "Must be a whole number."],
  ["leaseMinutes", 0, "Must be more than 0."],
  ["everyStep.rubric", [..."abcdefghij"], "Must have at most 9 entries."],
  ["everyStep.rubric", ["a", "a"], "Must not repeat a name."],
])("says what is wrong with %s=%j", (field, value, message) => {
  expect(fieldsAtFault(settingsSchema.partial(), { [field]: value })).toEqual([{ field, message }]);
});

it("has plain words for a bad value in any field of any route", () => {
  const routes = Object.values(ROUTE_GROUPS).flatMap((group) => Object.values(group));
  const messages = routes
    .flatMap(({ body, query }) => [body, query].filter((schema) => schema?.shape))
    .flatMap((schema) =>
      ["", " ", "x".repeat(300_000), -5, 0.5, 1e15, null, [], {}].flatMap((bad) =>
        fieldsAtFault(schema, Object.fromEntries(Object.keys(schema.shape).map((key) => [key, bad]))),
      ),
    )
    .map(({ message }) => message);
  expect(messages.length).toBeGreaterThan(500);
  expect(
    [...new Set(messages)].filter((message) => /Invalid|Too (big|small)|expected|[<>]|--/.test(message)),
  ).toEqual([]);
});
