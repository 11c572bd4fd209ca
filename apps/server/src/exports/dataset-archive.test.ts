import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exportOptionsSchema } from "@stepmark/core";
import { expect, test } from "vitest";
import { createScene, inThisThread, solutions } from "../testing/scene.ts";
import { datasetArchive } from "./dataset-archive.ts";
import { exportProject } from "./export-project.ts";
import { assertFolderIsFree, writeDatasetFolder } from "./write-dataset-folder.ts";
import { writeRecords } from "./write-records.ts";

async function labelledScene() {
  const scene = await createScene();
  await scene.import(solutions(24));
  await scene.person("ada").label(1, 20);
  const folder = join(scene.folder, "dataset");
  const write = (options, job = inThisThread) =>
    exportProject(
      scene.db,
      scene.project(),
      exportOptionsSchema.parse({ format: "stepmark", training: true, dataset: true, ...options }),
      (chunks) => writeDatasetFolder(chunks, folder),
      job,
    );
  return { scene, folder, write };
}

test("a split dataset holds what each side's own export does, counts what it leaves out once, and imports again", async () => {
  const { scene, folder, write } = await labelledScene();
  const summary = await write({ split: true, testShare: 0.4 });
  expect(summary).toMatchObject({ records: 20, leftOut: { unfinished: 4 }, passedOver: { otherSide: 0 } });
  expect(readFileSync(join(folder, "README.md"), "utf8")).toMatch(
    /^---\n.*path: test-\*.parquet.*\n---\n\n# p\n.*It is split/s,
  );
  const options = { format: "stepmark", training: true, testShare: 0.4 };
  for (const side of ["train", "test"]) {
    const [expected, copy] = [await scene.export({ ...options, side }), await createScene()];
    await copy.import(join(folder, `${side}-00000.parquet`));
    expect(await copy.export(options)).toEqual(expected);
    expect(summary.sides[side]).toBe(expected.length);
  }
  expect(await scene.import(folder)).toMatchObject({
    format: "stepmark",
    records: 20,
    solutions: 0,
    annotations: 0,
  });
});

test("a dataset replaces an earlier one, unless it fails, and leaves out an empty side", async () => {
  const { folder, write } = await labelledScene();
  await write({ split: true, testShare: 0.4 });
  assertFolderIsFree(folder);
  const before = readFileSync(join(folder, "train-00000.parquet"));
  const report = (progress) => {
    if (progress > 0.7) throw new Error("Cancelled.");
  };
  await expect(write({ split: true }, { ...inThisThread, report })).rejects.toThrow("Cancelled.");
  expect(readdirSync(folder)).toEqual(["README.md", "test-00000.parquet", "train-00000.parquet"]);
  expect(readFileSync(join(folder, "train-00000.parquet"))).toEqual(before);

  const { warnings } = await write({ split: true, testShare: 1e-9 });
  expect(warnings).toContain("No record fell on the test side, so the dataset has none.");
  expect(readdirSync(folder)).toEqual(["README.md", "train-00000.parquet"]);
  expect(readFileSync(join(folder, "README.md"), "utf8")).not.toContain("test-");
});

test("another folder's README or data is not replaced, and a lone file takes no split", async () => {
  const { folder, write } = await labelledScene();
  await expect(write({ dataset: false, split: true })).rejects.toThrow("Only a dataset holds both sides");
  expect(existsSync(folder)).toBe(false);
  mkdirSync(folder);
  writeFileSync(join(folder, "notes.txt"), "Mine");
  assertFolderIsFree(folder);
  for (const name of ["train-00000-of-00001.parquet", "README.md"]) {
    writeFileSync(join(folder, name), "Mine");
    expect(() => assertFolderIsFree(folder)).toThrow(`has a ${name}, and is not a dataset`);
  }
});

test("a large side goes on in further files, none empty, and a smaller dataset replaces them all", async () => {
  const scene = await createScene();
  const long = (problem) => ({ problem, steps: ["x".repeat(2.1 * 1024 ** 2)] });
  await scene.import([..."abcd"].map(long));
  const folder = join(scene.folder, "dataset");
  const options = exportOptionsSchema.parse({ format: "stepmark", dataset: true });
  async function write(groupsPerFile) {
    const writing = writeRecords(scene.db, scene.project(), options, inThisThread);
    await writeDatasetFolder(
      datasetArchive("p", options, writing, () => "", groupsPerFile),
      folder,
    );
    return readdirSync(folder);
  }
  expect(await write(1)).toEqual(["README.md", "train-00000.parquet", "train-00001.parquet"]);
  const copy = await createScene();
  await copy.import(folder);
  expect((await copy.export({ format: "stepmark" })).map(({ problem }) => problem)).toEqual([..."abcd"]);
  expect(await write(2)).toEqual(["README.md", "train-00000.parquet"]);
});
