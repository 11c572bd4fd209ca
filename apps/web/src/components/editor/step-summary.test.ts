import { expect, test } from "vitest";
import { summaryOf } from "./step-summary.ts";

test.each([
  [{ command: "ls -a" }, "run ls -a"],
  [{ command: "edit 3:4\n  pass\nend_of_edit" }, "run edit 3:4"],
  [{ command: "create", path: "/app/index.html", file_text: "<p>\n</p>" }, "run create index.html"],
  [{ path: "src/a.py" }, "run src/a.py"],
])("a call with %j is summarised as %j", (values, summary) => {
  const toolCalls = [{ name: "run", arguments: JSON.stringify(values) }];
  expect(summaryOf({ role: "assistant", text: "", toolCalls })).toBe(summary);
});
