import { expect, test } from "vitest";
import { createScene } from "../testing/scene.ts";
import { rowCounts } from "./testing/stored.ts";
import { saveUpload } from "./uploads.ts";

async function previewOf(text) {
  const scene = await createScene();
  const { upload } = await saveUpload(scene.db, [Buffer.from(text)]);
  return {
    scene,
    preview: (options) => scene.admin.call("POST", "~/imports/preview", { upload, ...options }),
  };
}

test("a preview gives what was detected and the first five records, and stores nothing", async () => {
  const rows = Array.from({ length: 8 }, (_, index) => `Why ${index}?;"One.\n\nTwo.\nThree."\n`);
  const { scene, preview } = await previewOf(`Question;Response\n${rows.join("")}`);
  const detected = await preview();
  expect(detected).toMatchObject({
    format: "table",
    fields: { problem: "Question", solution: "Response" },
    split: "auto",
  });
  expect(detected.records.map((record) => record.stepCount)).toEqual([2, 2, 2, 2, 2]);
  expect((await preview({ split: "lines" })).records[0].steps).toEqual([
    { text: "One." },
    { text: "Two." },
    { text: "Three." },
  ]);
  expect(rowCounts(scene)).toEqual({});
});

test("a table with unknown names gives its columns, and reads once they are mapped", async () => {
  const { preview } = await previewOf("Aufgabe,Antwort\nWarum?,Darum.\n");
  expect(await preview()).toMatchObject({
    columns: ["Aufgabe", "Antwort"],
    error: expect.stringContaining("No column"),
  });
  const mapped = await preview({ fields: { problem: "Aufgabe", solution: "Antwort" } });
  expect(mapped).toMatchObject({ error: null, records: [{ problem: "Warum?" }] });
});
