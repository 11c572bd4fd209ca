import { describe, expect, it } from "vitest";
import { createScene, goldQuestions, solutions } from "../testing/scene.ts";

/** These grow with the work. A search of one must be narrowed by more than its project. */
const LARGE =
  /^(solutions|solution_steps|problems|samples|assignments|annotations|revisions|gold_answers|comparisons|overrules|contests|scores)$/;

/** Partial indexes that hold only the leases in people's hands. */
const SMALL_INDEX = /assignments_expiry|assignments_held/;

describe("claiming and submitting", () => {
  it("reach every large table through an index that is narrower than the project", async () => {
    const scene = await createScene({
      overlap: 2,
      auditShare: 0.5,
      "gold.share": 1,
      "gold.feedbackBatch": 1,
    });
    await scene.import(solutions(4));
    await scene.import(goldQuestions(2), { as: "gold" });
    const people = [..."abc"].map((name) => scene.person(name));
    // A new connection prepares every statement afresh.
    await scene.restart();
    const sqlite = scene.db.$client;
    const prepare = sqlite.prepare.bind(sqlite);
    const statements = new Set();
    sqlite.prepare = (source) => {
      statements.add(source);
      return prepare(source);
    };

    for (const [index, person] of people.entries()) {
      const [first] = await person.label(index % 2);
      await person.submit(first, 3);
      for (const path of ["~/desk", "~/history"]) await person.get(path);
    }

    const plans = [...statements]
      .filter((source) => /^(select|update|delete|insert)/.test(source))
      .flatMap((source) =>
        prepare(`explain query plan ${source}`)
          .all(Array(source.split("?").length - 1).fill(null))
          .map(({ detail }) => ({ detail, source, table: /^(?:SCAN|SEARCH) (\w+)/.exec(detail)?.[1] ?? "" })),
      )
      .filter(({ table }) => LARGE.test(table));
    expect(plans.map(({ detail }) => detail)).toContainEqual(
      expect.stringContaining("solutions_queue (project_id=? AND lane=? AND position>?)"),
    );
    expect(
      plans.filter(
        ({ detail }) =>
          !SMALL_INDEX.test(detail) && (detail.startsWith("SCAN") || detail.endsWith("(project_id=?)")),
      ),
    ).toEqual([]);
  });
});
