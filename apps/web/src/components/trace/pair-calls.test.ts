import { expect, test } from "vitest";
import { pairCalls } from "./pair-calls.ts";

const calling = (...calls) => ({
  text: "",
  toolCalls: calls.map(([name, id]) => ({ name, id, arguments: "" })),
});
const answering = (text, more = {}) => ({ text: "", toolResults: [{ text, ...more }] });

function paired(steps) {
  const { resultsOf } = pairCalls(steps);
  return steps
    .flatMap((step) => step.toolCalls ?? [])
    .map((call) =>
      resultsOf
        .get(call)
        ?.map(({ text }) => text)
        .join(),
    );
}

test("a repeated id goes to the nearest earlier call, even past one that got no answer", () => {
  const id = { callId: "1" };
  const steps = [
    calling(["a", "1"]),
    answering("first", id),
    calling(["b", "1"]),
    calling(["c", "1"]),
    answering("third", id),
  ];
  expect(paired(steps)).toEqual(["first", undefined, "third"]);
});

test("calls made in one turn are matched by id, else by name, else in order", () => {
  const byId = [
    calling(["a", "1"], ["a", "2"]),
    answering("two", { callId: "2" }),
    answering("one", { callId: "1" }),
  ];
  expect(paired(byId)).toEqual(["one", "two"]);
  expect(paired([calling(["a"], ["b"]), answering("B", { name: "b" })])).toEqual([undefined, "B"]);
  expect(paired([calling(["a"], ["b"]), answering("A"), answering("B")])).toEqual(["A", "B"]);
});

test("a result is never paired with a later call", () => {
  expect(paired([answering("early", { callId: "1" }), calling(["a", "1"])])).toEqual([undefined]);
});
