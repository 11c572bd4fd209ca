import { expect, test } from "vitest";
import { callParts, writesFile } from "./call-parts.ts";

const partsOf = (name, input) =>
  callParts({ name, arguments: typeof input === "string" ? input : JSON.stringify(input) });
const signed = ({ diff }) => diff.map(({ kind, text }) => `${kind} ${text}`);

test("a command is code, and the other arguments keep their spelling", () => {
  expect(partsOf("Bash", '{"command": "ls  -l\\n\\tpwd", "timeout": 1.0}')).toEqual({
    outline: "timeout: 1.0",
    parts: [{ code: "ls  -l\n\tpwd", language: "bash" }],
  });
  expect(partsOf("shell", { command: ["bash", "-lc", "ls | wc"] })).toMatchObject({
    outline: "command: bash -lc",
    parts: [{ code: "ls | wc" }],
  });
  expect(partsOf("shell", { command: ["grep", "a b", "x.py"] }).parts[0].code).toBe('grep "a b" x.py');
});

test("a file's text takes its language from its name, and an editor's `command` is no command", () => {
  expect(
    partsOf("str_replace_editor", { command: "create", path: "/a.py", file_text: "x = 1" }),
  ).toMatchObject({
    outline: "command: create\npath: /a.py",
    parts: [{ name: "file_text", code: "x = 1", language: "py" }],
  });
});

test.each([
  ["old_str", "new_str"],
  ["old_string", "new_string"],
  ["oldText", "newText"],
  ["search", "replace"],
])("%s and %s are one diff, alone or in a list", (before, after) => {
  const edit = { [before]: "a\n  b\nc", [after]: "a\n    b\nc" };
  const expected = [["same  a", "removed -  b", "added +    b", "same  c"]];
  expect(partsOf("edit", edit).parts.map(signed)).toEqual(expected);
  expect(partsOf("edit", { edits: [edit] }).parts.map(signed)).toEqual(expected);
});

test("a patch is a diff, in which a removed comment is not taken for a file's name", () => {
  const patch = "--- a/q.sql\r\n+++ b/q.sql\r\n@@ -1 +1 @@\r\n--- old\r\n+-- new";
  expect(
    partsOf("apply", { patch })
      .parts[0].diff.map(({ kind }) => kind)
      .join(),
  ).toBe("heading,heading,hunk,removed,added");
  expect(signed(partsOf("apply_patch", "*** Begin Patch\n+x").parts[0])).toEqual([
    "heading *** Begin Patch",
    "added +x",
  ]);
});

test.each([
  ['{"command": "rm a", "command": "ls b"}', "command: rm a\ncommand: ls b"],
  ['{"code": "LHR", "search": "x"}', "code: LHR\nsearch: x"],
  [
    '{"edits": [{"search": "a", "replace": "b", "all": true}]}',
    "edits:\n  - search: a\n    replace: b\n    all: true",
  ],
])("no argument of %s is lost", (source, outline) => {
  expect(partsOf("bash", source)).toEqual({ outline, parts: [] });
});

test.each([
  [true, "Write", { file_path: "a.py", content: "x = 1\ny = 2" }],
  [true, "apply_patch", "*** Begin Patch\n*** Add File: a.py\n+x = 1\n*** End Patch"],
  [true, "bash", { command: "cd /app && cat > a.py << 'EOF'\nx = 1\nEOF" }],
  [true, "bash", { command: "cat <<EOF > a.py\nx = 1\nEOF" }],
  [false, "bash", { command: "python - <<EOF\nprint(2 > 1)\nEOF" }],
  [false, "apply_patch", "*** Begin Patch\n*** Update File: a.py\n x = 1\n+y = 2\n*** End Patch"],
  [false, "edit", { path: "a.py", old_str: "x = 1", new_str: "x = 2" }],
])("it is %s that %s writes a whole file with %j", (expected, name, input) => {
  expect(partsOf(name, input).parts.map(writesFile)).toEqual([expected]);
});
