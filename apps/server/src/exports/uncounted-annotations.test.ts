import { EXPORT_FORMATS } from "@stepmark/core";
import { expect, test } from "vitest";
import { solutions } from "../testing/scene.ts";
import { team } from "../testing/team.ts";

/** Of ten annotations, one is held, two are discarded, three are replaced and four count. */
async function mixedWork() {
  const { scene, a, b, c } = await team("abc", {}, solutions(10));
  const act = (name, action) => scene.admin.call("POST", `~/annotators/${name}/actions`, { action });
  await a.label(1, 7);
  await b.label(1, 2);
  await c.label(1, 1);
  for (const name of "bc") await act(name, "pause");
  await act("b", "relabel");
  const rows = await scene.export({ format: "stepmark" });
  const ids = rows.flatMap((row, index) => (row.annotations[0].labeler === a.user.labeler ? index + 1 : []));
  const filter = { ids: ids.slice(0, 3).join() };
  await scene.admin.call("POST", "~/solution-changes", { action: "relabel", filter });
  return scene;
}

test("every format counts the work that has no vote, or on request leaves it out", async () => {
  const scene = await mixedWork();
  for (const format of EXPORT_FORMATS) {
    const all = (await scene.exportText({ format, card: true })).summary;
    expect(all.records).toBe(10);
    expect(all.warnings).toEqual([
      expect.stringMatching(/1 held, 2 discarded, 3 replaced by a relabel\..*--counted/),
    ]);
    expect(all.card).toContain("| Held | 1 |\n| Discarded | 2 |\n| Replaced by a relabel | 3 |");

    const counted = (await scene.exportText({ format, card: true, counted: true })).summary;
    // The stepmark format has a record for each solution, labelled or not.
    expect(counted).toMatchObject({ records: format === "stepmark" ? 10 : 4, warnings: [] });
    expect(counted.card).toContain("| Annotations | 4 |");
    expect(counted.card).toContain("Annotations left out: 1 held, 2 discarded, 3 replaced by a relabel.");
  }
});

test("the CSV marks each kind", async () => {
  const { text } = await (await mixedWork()).exportText({ format: "csv" });
  const annotations = (standing) => (text.split(`,work,${standing},`).length - 1) / 4;
  expect(["held", "discarded", "replaced", "counted"].map(annotations)).toEqual([1, 2, 3, 4]);
});

test("an export of no records warns", async () => {
  const { scene } = await team("");
  expect((await scene.exportText()).summary.warnings).toEqual([expect.stringMatching(/is empty/)]);
});
