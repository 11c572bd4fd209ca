import { expect, test } from "./support/fixtures.ts";
import { labelledSolutions } from "./support/labelled-solutions.ts";

for (const overlap of [1, 3]) {
  test(`twenty clients that send every submit twice label each solution exactly ${overlap} times`, async ({
    stepmark,
  }) => {
    test.slow();
    const { records, path } = labelledSolutions(stepmark);
    await stepmark.import("p", path, "--without-labels");
    await stepmark.cli("project", "set", "p", `overlap=${overlap}`, "auditShare=0");
    const clients = await stepmark.add(
      "annotator",
      "p",
      ...Array.from({ length: 20 }, (_, n) => `client-${n}`),
    );

    const body = { steps: [{ rating: -1 }], finishReason: "found_error", activeMs: 1000 };
    await Promise.all(
      clients.map(async ({ api }, n) => {
        for (;;) {
          const { assignments } = await api("POST", "/projects/p/claim", { count: 1 + (n % 3) });
          if (assignments.length === 0) return;
          const submit = ({ id }) =>
            api("PUT", `/assignments/${id}/annotation`, n % 2 ? body : { ...body, submissionId: id });
          await Promise.all([...assignments, ...assignments].map(submit));
        }
      }),
    );

    const labelers = new Map(records.map(({ problem, steps }) => [JSON.stringify([problem, steps]), []]));
    for (const { question, labeler } of await stepmark.export("p"))
      labelers.get(JSON.stringify([question.problem, question.pre_generated_steps])).push(labeler);
    expect([...labelers.values()].map((all) => [all.length, new Set(all).size])).toEqual(
      Array(1000).fill([overlap, overlap]),
    );
    const stored = await stepmark.cli("export", "--project", "p", "--format", "stepmark");
    expect(stored).not.toContain("earlier_revisions");
  });
}
