import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { importOptionsSchema } from "@stepmark/core";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { png } from "../testing/pictures.ts";
import { createScene, inThisThread } from "../testing/scene.ts";
import { importFile } from "./import-file.ts";
import { rowCounts, stepmarkText } from "./testing/stored.ts";
import { undoImport } from "./undo-import.ts";
import { saveUpload } from "./uploads.ts";

const bytesOf = (content) =>
  content instanceof Uint8Array
    ? content
    : Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])));
const atif = (steps, rest = {}) => ({ schema_version: "ATIF-v1.6", steps, ...rest });
const run = (task) =>
  atif([
    { source: "user", message: task },
    { source: "agent", message: "Done" },
  ]);

const TRIAL = {
  "a/agent/helper.json": run("Dig"),
  "a/agent/images/shot.png": png(8, 8, () => 0xff0000),
  "a/agent/trajectory.cont-1.json": atif([
    { source: "user", message: "Go", is_copied_context: true },
    { source: "agent", message: "Last" },
  ]),
  "a/agent/trajectory.json": atif(
    [
      {
        source: "user",
        message: [
          { type: "text", text: "Go" },
          { type: "image", source: { path: "images/shot.png" } },
        ],
      },
      {
        source: "agent",
        message: "Ask",
        tool_calls: [{ tool_call_id: "c", function_name: "ask", arguments: {} }],
        observation: {
          results: [{ content: "Dug", subagent_trajectory_ref: [{ trajectory_path: "helper.json" }] }],
        },
      },
    ],
    { continued_trajectory_ref: "trajectory.cont-1.json" },
  ),
  "a/result.json": { verifier_result: { rewards: { reward: 1 } } },
  "a/config.json": { prompt: "Be brief" },
  "a/trial.log": "started\n",
  "b/agent/trajectory.json": run("Other"),
  "__MACOSX/._a": "\0\0\0\0",
};

async function setUp() {
  const scene = await createScene({ protocol: "every-step" });
  const write = (files) => {
    for (const [name, content] of Object.entries(files)) {
      const path = join(scene.db.folder, "in", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytesOf(content));
    }
  };
  const importPath = (name, options = {}) =>
    importFile(
      scene.db,
      scene.project(),
      {
        path: join(scene.db.folder, "in", name),
        fileName: name,
        options: importOptionsSchema.parse(options),
      },
      inThisThread,
    );
  return { scene, write, importPath };
}

test.each(["folder", "zip"])("a %s is one import, with linked files inside their traces", async (kind) => {
  const { scene, write, importPath } = await setUp();
  write(kind === "zip" ? { "runs.zip": zipOf(TRIAL) } : TRIAL);
  const summary = await importPath(kind === "zip" ? "runs.zip" : ".");
  expect(summary).toMatchObject({ format: "atif", container: "2 files", records: 2, solutions: 2 });
  expect(summary.notes).toEqual([
    expect.stringMatching(/^Passed over 2 files .*: a\/config.json, a\/trial.log\./),
  ]);

  const [first] = (await stepmarkText(scene))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(first).toMatchObject({
    problem: "Go",
    is_correct: true,
  });
  expect(first.steps[0].images).toEqual([{ url: expect.stringMatching(/^data:image\/png/) }]);
  expect(first.steps.map((step) => [step.text, step.parent_call_id])).toEqual([
    ["Go", undefined],
    ["Ask", undefined],
    ["Dig", "c"],
    ["Done", "c"],
    ["", undefined],
    ["Last", undefined],
  ]);
  const { assignments } = await scene.person("ada").claim(5);
  expect(assignments).toHaveLength(2);
  expect(JSON.stringify(assignments)).not.toMatch(/reward|correct/i);
});

test("a file adds nothing twice, alone or among others, and one undo takes back a whole folder", async () => {
  const { scene, write, importPath } = await setUp();
  write({ "1.json": run("A"), "2.json": run("B"), "more.zip": zipOf({ "3.json": run("C") }) });
  await importPath("1.json");
  const before = rowCounts(scene);
  const folder = await importPath(".");
  expect(folder).toMatchObject({ records: 3, solutions: 2, duplicates: 1 });
  expect(rowCounts(scene).samples).toBe(3);
  await undoImport(scene.db, scene.project(), { id: folder.id }, inThisThread);
  expect(rowCounts(scene)).toEqual(before);
});

test("a damaged file stops the import, by name, unless it is skipped", async () => {
  const { scene, write, importPath } = await setUp();
  write({ "1.json": run("A"), "cut.json": JSON.stringify(run("B"), null, 1).slice(0, 60) });
  await expect(importPath(".")).rejects.toThrow(/\ncut\.json: The file is cut off.*\n.*--skip-invalid/);
  expect(rowCounts(scene)).toEqual({});
  expect(await importPath(".", { skipInvalid: true })).toMatchObject({ solutions: 1, skipped: 1 });
});

test("an archive is refused if it has nothing to import, or declares more than the limit", async () => {
  const { write, importPath } = await setUp();
  const large = Buffer.from(
    zipOf(Object.fromEntries([1, 2, 3, 4, 5].map((name) => [`${name}.json`, run("A")]))),
  );
  for (let at = large.indexOf("PK\x01\x02"); at >= 0; at = large.indexOf("PK\x01\x02", at + 1))
    large.writeUInt32LE(0xf0000000, at + 24);
  write({ "large.zip": large, "notes.zip": zipOf({ "README.md": "Hello" }) });
  await expect(importPath("large.zip")).rejects.toMatchObject({ code: "unpacked-too-large" });
  await expect(importPath(".")).rejects.toMatchObject({ code: "unpacked-too-large" });
  await expect(importPath("notes.zip")).rejects.toThrow("None of the files holds records");
});

test("the API previews several uploads by their names", async () => {
  const { scene } = await setUp();
  const files = [];
  for (const [name, content] of Object.entries(TRIAL))
    files.push({ name, upload: (await saveUpload(scene.db, [bytesOf(content)])).upload });
  const preview = await scene.admin.call("POST", "~/imports/preview", { files });
  expect(preview.records.map(({ place, stepCount }) => [place, stepCount])).toEqual([
    ["a/agent/trajectory.json, line 1", 6],
    ["b/agent/trajectory.json, line 1", 2],
  ]);
  await expect(scene.admin.call("POST", "~/imports", {})).rejects.toThrow("one upload, or several");
});

test("skipping is not advised where nothing, or only rubbish, would be left", async () => {
  const { write, importPath } = await setUp();
  const rows = [{ input: "{}", output: "{}" }, ...Array(3).fill({ input: null, output: null })];
  write({ "rows.json": rows, "empty.json": atif([]) });
  for (const name of ["rows.json", "empty.json"]) {
    const { message } = await importPath(name).catch((error) => error);
    expect(message).toMatch(/^Nothing was imported/);
    expect(message).not.toContain("skip");
  }
});

test("a trace that was stored as plain chat messages keeps its identity", async () => {
  const { scene, write, importPath } = await setUp();
  const messages = [
    { role: "user", content: "Please solve this issue: Go" },
    { role: "assistant", content: "```bash\nls\n```" },
    { role: "user", content: "<returncode>0</returncode>" },
  ];
  write({ "run.json": messages, "copy.json": { messages } });
  await importPath("run.json", { format: "trace" });
  const stored = await stepmarkText(scene);
  expect(await importPath("run.json")).toMatchObject({
    format: "mini-swe-agent",
    duplicates: 1,
    notes: [expect.stringContaining("stored as plain chat messages")],
  });
  expect(await stepmarkText(scene)).toBe(stored);
  expect(await importPath("copy.json")).toMatchObject({ solutions: 0 });
});

test("thinking that was stored with cuts at passing markers keeps them", async () => {
  const { scene, write, importPath } = await setUp();
  write({ "r1.jsonl": { question: "Q", response: "a\n\nb\n\nc\nStep 1: d\nStep 2: e</think>f" } });
  await importPath("r1.jsonl", { split: "markers" });
  const stored = await stepmarkText(scene);
  expect(await importPath("r1.jsonl")).toMatchObject({
    duplicates: 1,
    notes: [expect.stringContaining("passing")],
  });
  expect(await stepmarkText(scene)).toBe(stored);
});

test("an RLHFlow file that was stored as chats loses nothing, and the message names that import", async () => {
  const { scene, write, importPath } = await setUp();
  const conversations = [
    { role: "user", content: "What is 3^2? Step 1: 9." },
    { role: "assistant", content: "+" },
  ];
  write({ "signs.jsonl": { conversations }, "ids.jsonl": { id: "a", conversations } });
  await importPath("signs.jsonl", { format: "trace" });
  const stored = await stepmarkText(scene);
  await expect(importPath("signs.jsonl")).rejects.toThrow(
    /before as agent traces \(import 1\).*as RLHFlow, undo.*--format trace\)\.$/,
  );
  expect(await importPath("signs.jsonl", { format: "trace" })).toMatchObject({ duplicates: 1 });
  expect(await stepmarkText(scene)).toBe(stored);

  // The chat has the file's id as its key and the steps do not, so both fit.
  await importPath("ids.jsonl", { format: "trace" });
  expect((await importPath("ids.jsonl")).notes[0]).toContain("imported before as agent traces");
});

test("a folder with a file for each of OpenHands' events is one trace", async () => {
  const said = (source, content) => ({ kind: "MessageEvent", source, llm_message: { content } });
  const older = (source, content) =>
    JSON.stringify({ source, action: "message", args: { content } }, null, 2);
  const scene = await createScene();
  const files = {
    "a/base_state.json": { id: "a", execution_status: "finished" },
    "a/events/event-00000-9ce6.json": said("user", "Go"),
    "a/events/event-00001-0f3a.json": said("agent", "Done"),
    "b/events/10.json": older("agent", "Found"),
    "b/events/9.json": older("user", "Dig"),
  };
  const zip = join(scene.folder, "conversations.zip");
  writeFileSync(zip, zipOf(files));
  await scene.import(zip);
  const lines = await scene.export({ format: "stepmark" });
  expect(lines.map(({ steps }) => steps.map(({ text }) => text))).toEqual([
    ["Go", "Done"],
    ["Dig", "Found"],
  ]);
});
