import { expect, test } from "./support/fixtures.ts";

test("projects, people and reports are run from the command line, with no server", async ({ idle }) => {
  expect(await idle.json("project", "create", "p", "--protocol", "every-step")).toMatchObject({
    name: "p",
    protocol: "every-step",
  });
  const { settings } = await idle.json(
    "project",
    "set",
    "p",
    "overlap=2",
    "gold.share=0.25",
    "secondLook=false",
    "everyStep.rubric=preset",
    "everyStep.issues=a, b",
  );
  expect(settings).toMatchObject({
    overlap: 2,
    "gold.share": 0.25,
    secondLook: false,
    "everyStep.rubric": ["factuality", "validity", "coherence", "utility"],
    "everyStep.issues": ["a", "b"],
  });

  const added = await idle.run(["user", "add", "ann", "bo", "--project", "p", "--with-token", "--json"]);
  const link = expect.stringMatching(/^http:\/\/127.0.0.1:4400\/welcome#/);
  expect(JSON.parse(added.stdout)).toMatchObject(
    ["ann", "bo"].map((name) => ({ name, link, token: expect.any(String) })),
  );
  expect(added.stderr).toMatch(/Warning: These links point at 127.0.0.1/);
  expect(await idle.json("user", "reset", "ann")).toMatchObject([{ name: "ann", link }]);

  await idle.import("p", [{ problem: "p", steps: ["a"] }]);
  expect(await idle.json("report", "progress", "--project", "p")).toMatchObject({
    solutions: 1,
    states: { queued: 1 },
  });
  const undefinedStatistic = { value: null, why: expect.any(String) };
  expect(await idle.json("report", "quality", "--project", "p")).toMatchObject({
    agreement: {
      firstError: undefinedStatistic,
      alphaNominal: undefinedStatistic,
      alphaOrdinal: undefinedStatistic,
    },
    annotators: ["ann", "bo"].map((name) => ({
      name,
      status: "active",
      screening: { agreed: 0, answered: 0 },
      gold: { agreed: 0, answered: 0 },
    })),
  });
});

test("a failure exits non-zero with its cause and its remedy, and no stack trace", async ({ stepmark }) => {
  await stepmark.cli("project", "create", "p");
  const failures = [
    [["project", "create", "P"], /called "P" already/],
    [["project", "create", "a/b"], /must not hold a slash/],
    [["project", "set", "p", "overlap=0"], /overlap: Too small/],
    [["project", "set", "p", "overlap=two"], /overlap: .*expected number/],
    [["project", "set", "p", "overlapp=2"], /no setting "overlapp". The settings are: overlap,/],
    [["export", "--project", "q"], /no project called "q". The projects are: p\./],
    [["import", "missing.jsonl", "--project", "p"], /missing.jsonl does not exist/],
    [["user", "reset", "nobody"], /Nobody is called "nobody"/],
    [["serve", "--port", new URL(stepmark.url).port], /is in use.*--port/],
  ];
  for (const [args, message] of failures) {
    const { code, stdout, stderr } = await stepmark.run(args);
    expect([code, stdout], args.join(" ")).toEqual([1, ""]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
  }
});
