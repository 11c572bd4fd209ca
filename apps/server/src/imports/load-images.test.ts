import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { importOptionsSchema } from "@stepmark/core";
import { samples, unliftedImages } from "@stepmark/db";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { deleteProject } from "../projects/lifecycle/delete-project.ts";
import { storeProblem, storeSolution } from "../queue/store-solution.ts";
import { createProject } from "../store/create-project.ts";
import { textHash } from "../store/identity.ts";
import { liftStoredImages } from "../store/images/lift-stored-images.ts";
import { dataUrl, png } from "../testing/pictures.ts";
import { createScene, inThisThread } from "../testing/scene.ts";
import { importFile } from "./import-file.ts";
import { previewFile } from "./preview-file.ts";
import { copyOf, rowCounts, stepmarkText } from "./testing/stored.ts";
import { undoImport } from "./undo-import.ts";

const [RED, BLUE, GREEN] = [0xff0000, 0x0000ff, 0x00ff00].map((colour) => png(8, 8, () => colour));
const QUESTION = "What colour is this?";

const block = (url) => ({ type: "image_url", image_url: { url } });
const asking = (url, more = {}) => ({
  ...more,
  messages: [
    { role: "user", content: [{ type: "text", text: QUESTION }, block(url)] },
    { role: "assistant", content: "It is red." },
  ],
});
const anthropic = (bytes) => ({ type: "image", source: { type: "base64", data: bytes.toString("base64") } });
const browsing = (...screens) => ({
  messages: [
    { role: "user", content: "Open the page." },
    ...screens.flatMap((screen) => [
      { role: "assistant", content: [{ type: "tool_use", id: "a", name: "look", input: {} }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: [anthropic(screen)] }] },
    ]),
  ],
});
const row = (image, problem = QUESTION) => ({ problem, response: "It is red.", image });

function fetchImage(scene, person, { url }) {
  return scene.app.inject({ url, headers: person ? { authorization: `Bearer ${person.token}` } : {} });
}

/** The bytes of each task's first picture, as an annotator gets them. */
async function picturesShown(scene) {
  const ada = scene.person("ada");
  const { assignments } = await ada.claim(20);
  const shown = assignments.flatMap((task) => task.images?.slice(0, 1) ?? []);
  const bytes = await Promise.all(
    shown.map(async (image) => (await fetchImage(scene, ada, image)).rawPayload),
  );
  return { assignments, bytes: bytes.sort(Buffer.compare) };
}
const sorted = (...all) => all.sort(Buffer.compare);

function importFrom(scene, folder, path, project = scene.project()) {
  const request = { path, fileName: "file", imageFolder: folder, options: importOptionsSchema.parse({}) };
  return importFile(scene.db, project, request, inThisThread);
}

test("traces that differ only in a picture are two solutions, and each picture is stored once", async () => {
  const scene = await createScene({ protocol: "every-step" });
  const traces = [asking(dataUrl(RED)), asking(dataUrl(BLUE)), browsing(RED, RED), browsing(RED, BLUE)];
  expect(await scene.import(traces)).toMatchObject({ solutions: 4, notes: [] });
  expect(await scene.import(traces.toReversed())).toMatchObject({ solutions: 0, duplicates: 4 });
  expect(rowCounts(scene).images).toBe(2);

  const { assignments, bytes } = await picturesShown(scene);
  expect(bytes).toEqual(sorted(RED, BLUE));
  expect(JSON.stringify(assignments)).not.toMatch(/not shown|base64|stored:/);
  const browsed = assignments.find(({ problem }) => problem === "Open the page.");
  expect(browsed.steps[2].toolResults).toMatchObject([{ text: "", images: [{ url: expect.any(String) }] }]);
});

test("a picture is served only to those who may see its solution, at an address that names no solution", async () => {
  const scene = await createScene({ protocol: "every-step", overlap: 2 });
  await scene.import([asking(dataUrl(RED, "image/svg+xml"))]);
  await scene.import([browsing(BLUE)], { as: "pool" });
  const [ada, bob, rev] = [scene.person("ada"), scene.person("bob"), scene.person("rev", "reviewer")];
  const [task] = (await ada.claim()).assignments;
  const [image] = task.images;
  const status = async (person, which) => (await fetchImage(scene, person, which)).statusCode;
  expect(image.url).toMatch(new RegExp(`^/api/v1/assignments/${task.id}/images/\\w+$`));
  expect((await fetchImage(scene, ada, image)).headers).toMatchObject({
    "content-type": "image/png",
    "cache-control": expect.stringContaining("private"),
  });
  expect([await status(null, image), await status(bob, image)]).toEqual([401, 404]);

  const [pooled] = (await scene.admin.get("~/solutions/2")).task.steps[2].toolResults[0].images;
  expect([await status(scene.admin, pooled), await status(ada, pooled)]).toEqual([200, 403]);
  expect(await status(rev, pooled)).toBeGreaterThanOrEqual(400);
  expect(await status(ada, { url: image.url.replace(/\w+$/, pooled.url.split("/").at(-1)) })).toBe(404);

  await ada.submit(task, { steps: [{ rating: null }, { rating: 1 }], finishReason: "solution" });
  await bob.label({ steps: [{ rating: null }, { rating: -1 }], finishReason: "found_error" });
  expect(await status(rev, (await rev.get("~/review/1")).task.images[0])).toBe(200);
});

test("paths are read only within the folder, and every picture that is not shown is reported", async () => {
  const scene = await createScene();
  const folder = join(scene.folder, "set");
  mkdirSync(join(folder, "figures"), { recursive: true });
  writeFileSync(join(folder, "figures/red.jpg"), RED);
  writeFileSync(join(folder, "figures/page.png"), "<svg/>");
  writeFileSync(join(folder, "figures/heavy.png"), Buffer.concat([RED, Buffer.alloc(10 * 1024 ** 2)]));
  writeFileSync(join(scene.folder, "blue.png"), BLUE);
  symlinkSync(join(scene.folder, "blue.png"), join(folder, "link.png"));
  const paths = [
    ["figures/red.jpg", "figures\\red.jpg", "figures/none.png", "figures/page.png", "figures/heavy.png"],
    ["../blue.png", join(scene.folder, "blue.png"), "link.png", "https://pictures.invalid/a.png"],
  ].flat();
  const { notes } = await importFrom(
    scene,
    folder,
    scene.file(paths.map((path, at) => row(path, `Problem ${at}`))),
  );
  expect(notes).toEqual([
    expect.stringMatching(/^1 picture is not shown, at line 3 \(figures\/none.png\): no such file/),
    expect.stringMatching(/line 4 .* only PNG, JPEG, GIF and WebP/),
    expect.stringMatching(/line 5 .* 10 MiB/),
    expect.stringMatching(/^3 pictures are not shown, the first at line 6 .* leads out/),
    expect.stringMatching(/line 9 .* never fetches/),
  ]);
  const { assignments, bytes } = await picturesShown(scene);
  expect(bytes).toEqual([RED, RED]);
  expect(assignments.map(({ problem }) => problem)).toContain(
    "Problem 8\n\n[Picture not shown: https://pictures.invalid/a.png]",
  );
});

test("a file that was imported without its pictures is not stored twice when they turn up", async () => {
  const scene = await createScene();
  writeFileSync(join(scene.folder, "red.png"), RED);
  const file = scene.file([row("red.png")]);
  await scene.import(file);
  const again = await importFrom(scene, scene.folder, file);
  expect(again).toMatchObject({ solutions: 0, notes: [expect.stringContaining("undo the earlier import")] });
});

test("a column of pictures is found by its values, or mapped", async () => {
  const scene = await createScene();
  const gif = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
  const webp = Buffer.from("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==", "base64");
  const parquet = parquetWriteBuffer({
    columnData: [
      { name: "problem", data: [QUESTION] },
      { name: "response", data: ["It is red."] },
      { name: "image", data: ["images/1.png"] },
      { name: "decoded_image", data: [{ bytes: new Uint8Array(RED), path: "1.png" }] },
    ],
    schema: [
      { name: "root", num_children: 4 },
      ...["problem", "response", "image"].map((name) => ({
        name,
        type: "BYTE_ARRAY",
        converted_type: "UTF8",
        repetition_type: "REQUIRED",
      })),
      { name: "decoded_image", num_children: 2, repetition_type: "OPTIONAL" },
      { name: "bytes", type: "BYTE_ARRAY", repetition_type: "OPTIONAL" },
      { name: "path", type: "BYTE_ARRAY", converted_type: "UTF8", repetition_type: "OPTIONAL" },
    ],
  });
  writeFileSync(join(scene.folder, "set.parquet"), Buffer.from(parquet));
  expect((await scene.import(join(scene.folder, "set.parquet"))).fields.images).toBe("decoded_image");
  await scene.import([row("ubuntu:24.04"), row(gif.toString("base64")), row([dataUrl(webp), dataUrl(RED)])]);
  await scene.import([{ ...row(null), shot: dataUrl(GREEN) }], { fields: { images: "shot" } });
  expect((await picturesShown(scene)).bytes).toEqual(sorted(RED, gif, webp, GREEN));
  expect(await stepmarkText(scene)).toContain("ubuntu:24.04");

  const { records } = await previewFile(scene.project(), scene.file([row(dataUrl(RED))]), {});
  expect(records[0].images).toEqual([{ url: dataUrl(RED) }]);
});

test("the stepmark export carries pictures, tools and the patch, and other formats count pictures", async () => {
  const scene = await createScene({ protocol: "every-step" });
  await scene.import([asking(dataUrl(RED)), browsing(GREEN, BLUE), asking("https://pictures.invalid/a.png")]);
  const extras = { tool_definitions: [{ name: "bash" }], final_patch: "--- a\n+++ b\n" };
  await scene.import([{ problem: "Fix it.", steps: ["Done."], images: [{ url: dataUrl(BLUE) }], ...extras }]);
  const text = await stepmarkText(scene);
  expect([RED, GREEN, BLUE].map((bytes) => text.split(dataUrl(bytes)).length - 1)).toEqual([1, 1, 2]);
  const copy = await copyOf(scene);
  expect(await stepmarkText(copy)).toBe(text);
  expect((await copy.admin.get("~/solutions/4")).task).toMatchObject({
    tools: [{ name: "bash" }],
    patch: extras.final_patch,
  });
  expect(await scene.import(scene.file(text))).toMatchObject({ solutions: 0, duplicates: 4 });

  await scene.person("ada").label(({ steps }) => ({
    steps: steps.map(({ role = "assistant" }) => ({ rating: role === "assistant" ? 1 : null })),
    finishReason: "solution",
  }));
  for (const format of ["prm800k", "processbench", "trl", "csv"]) {
    const { summary, text } = await scene.exportText({ format });
    expect(summary.warnings.join()).toContain("Left out 5 pictures in 4 records");
    expect(text).not.toMatch(/base64|stored:/);
  }
});

test("a dry run, an undo and a deletion each remove the pictures that nothing else uses", async () => {
  const scene = await createScene({ protocol: "every-step" });
  await scene.import([browsing(RED)], { dryRun: true });
  expect(rowCounts(scene)).toEqual({});
  const other = createProject(scene.db, "test", "other", "every-step");
  await importFrom(scene, undefined, scene.file([asking(dataUrl(RED)), browsing(GREEN)]), other);
  const { id } = await scene.import([asking(dataUrl(RED)), browsing(BLUE)]);
  await scene.import([row(dataUrl(RED))]);
  expect(rowCounts(scene).images).toBe(3);
  await undoImport(scene.db, scene.project(), { id }, inThisThread);
  expect(rowCounts(scene).images).toBe(2);
  await deleteProject(scene.db, other, {}, inThisThread);
  expect(rowCounts(scene).images).toBe(1);
  expect((await picturesShown(scene)).bytes).toEqual([RED]);
});

test("a trace from before pictures shows them after the upgrade, and its file adds only what was merged away", async () => {
  const scene = await createScene({ protocol: "every-step" });
  const { db } = scene;
  const origin = { projectId: scene.project().id, importId: null };
  const storeAsReleased = (problem, steps, keys) => {
    const { id: problemId } = storeProblem(db, origin, {
      problem,
      expectedAnswer: null,
      referenceSolution: null,
    });
    const hash = textHash(problem, steps);
    const solution = { problemId, hash, steps, placement: "pool", isCorrect: null, generation: null };
    const { id: solutionId } = storeSolution(db, scene.project(), null, solution);
    for (const key of keys)
      db.insert(samples)
        .values({ ...origin, problemId, solutionId, key, metadata: {} })
        .run();
    db.insert(unliftedImages).values({ solutionId }).run();
  };
  const text = `${QUESTION}\n\n[image_url, not shown]`;
  const extra = { content: [{ block: 1, ...block(dataUrl(RED)) }] };
  storeAsReleased(
    text,
    [
      { role: "user", text, extra },
      { role: "assistant", text: "It is red." },
    ],
    ["red", "blue"],
  );
  const call = { role: "assistant", text: "", toolCalls: [{ id: "a", name: "look", arguments: "{}" }] };
  const result = {
    role: "tool",
    text: "",
    toolResults: [{ callId: "a", text: "[image, not shown]" }],
    extra: { content: [{ block: 0, content: [anthropic(GREEN)] }] },
  };
  storeAsReleased("Open the page.", [{ role: "user", text: "Open the page." }, call, result], ["page"]);
  const releasedExport = await stepmarkText(scene);
  await liftStoredImages(db);

  const shown = async (image) => (await fetchImage(scene, scene.admin, image)).rawPayload;
  const [{ task: asked }, { task: browsed }] = await Promise.all(
    [1, 2].map((id) => scene.admin.get(`~/solutions/${id}`)),
  );
  expect([asked.problem, await shown(asked.images[0])]).toEqual([QUESTION, RED]);
  expect(await shown(browsed.steps[2].toolResults[0].images[0])).toEqual(GREEN);

  const file = scene.file([
    asking(dataUrl(RED), { id: "red" }),
    asking(dataUrl(BLUE), { id: "blue" }),
    browsing(GREEN),
  ]);
  expect(await scene.import(file)).toMatchObject({ solutions: 1, duplicates: 2 });
  expect(await shown((await scene.admin.get("~/solutions/3")).task.images[0])).toEqual(BLUE);
  for (const again of [file, scene.file(releasedExport), scene.file(await stepmarkText(scene))])
    expect(await scene.import(again)).toMatchObject({ solutions: 0 });
});
