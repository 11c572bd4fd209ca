import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { png } from "../../apps/server/src/testing/pictures.ts";
import { expect, test } from "../support/fixtures.ts";
import { CLI, Installation } from "../support/installation.ts";

const text = async (stream) => String(await buffer(stream));

/** Runs commands against a server, from an empty folder as on another machine. */
async function clientOf(stepmark) {
  const folder = join(stepmark.folder, "client");
  mkdirSync(folder);
  const usual = { STEPMARK_SERVER: stepmark.url, STEPMARK_TOKEN: (await stepmark.admin()).token };
  function run(args, { input = "", ...env } = {}) {
    const child = spawn(process.execPath, [CLI, ...args], {
      cwd: folder,
      env: { ...process.env, ...usual, ...env },
    });
    child.stdin.on("error", () => {}).end(input);
    const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
    return Object.assign(
      ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })),
      { child },
    );
  }
  return { folder, run };
}

const solutions = (count) =>
  Array.from({ length: count }, (_, index) => ({
    id: `s${index}`,
    problem: `Task ${index >> 1}`,
    ground_truth_answer: "1",
    steps: [`Try ${index}.`, `The answer is ${index % 3}.`],
    step_scores: [0.9, index / count],
    metadata: { level: index % 2 },
    annotations:
      index % 4
        ? []
        : [
            {
              labeler: "x",
              timestamp: "2025-03-01T10:00:00.000000",
              steps: [{ rating: 1 }, { rating: -1 }],
              finish_reason: "found_error",
            },
          ],
  }));

test("each command says on a server what it says on a folder", async ({ stepmark }) => {
  const client = await clientOf(stepmark);
  const local = new Installation();
  await local.admin();
  const pictured = join(stepmark.folder, "pictured");
  mkdirSync(join(pictured, "img"), { recursive: true });
  writeFileSync(
    join(pictured, "img/a.png"),
    png(2, 2, () => 0xff),
  );
  const one = stepmark.file(
    [{ id: "pic", problem: "See", steps: ["It."], images: ["img/a.png", "img/none.png"] }],
    "pictured/one.jsonl",
  );
  const bad = stepmark.file([...solutions(1), { problem: "No steps", steps: [] }]);
  const comparable = ({ code, stdout, stderr }) => ({
    code,
    stdout: stdout.replace(/"computedAt":\d+/, ""),
    stderr: stderr.replace(/^(?:[\d.]+% |\(node:).*\n/gm, ""),
  });
  try {
    for (const [code, command, input] of [
      [1, `import ${bad}`],
      [1, "report progress"],
      [0, "import - --as pool --scorer prm", readFileSync(stepmark.file(solutions(12)))],
      [0, `import ${one} --json`],
      [0, `import ${pictured} --dry-run`],
      [0, "select --scorer prm --count 2 --method least-sure --metadata level=1 --json"],
      [1, "select --scorer nobody --count 2"],
      [0, "report progress --json"],
      [0, "report quality --json"],
      [0, "report time --from 2025-03-01 --csv"],
      [0, "report judges"],
      [0, "report necessity --json"],
      [0, "report reasoning"],
      [0, "eval best-of-n --scorer prm --n 1,2"],
      [0, "eval first-error --scorer prm --json"],
      [0, "eval steps --scorer prm --missed stepAccuracy"],
      [0, "export --format stepmark"],
      [0, `export --format trl --training --json --out ${join(stepmark.folder, "out.parquet")}`],
      [1, "export --kept nothing"],
    ]) {
      const args = [...command.split(" "), "--project", "p"];
      const [here, there] = [await local.run(args, input), await client.run(args, { input })];
      expect(comparable(there), command).toEqual({ ...comparable(here), code });
    }
    const dataset = ["export", "--project", "p", "--format", "stepmark", "--test-share", "0.5", "--dataset"];
    await local.cli(...dataset, join(local.folder, "set"));
    await client.run([...dataset, "set"]);
    for (const file of ["train-00000.parquet", "test-00000.parquet", "README.md"])
      expect(readFileSync(join(client.folder, "set", file)), file).toEqual(
        readFileSync(join(local.folder, "set", file)),
      );
    expect(readdirSync(client.folder)).toEqual(["set"]);
  } finally {
    await local.dispose();
  }
});

test("Ctrl+C cancels the server's job", async ({ stepmark }) => {
  const client = await clientOf(stepmark);
  await stepmark.import("p", solutions(1));
  const { api } = await stepmark.admin();
  const running = client.run(["import", stepmark.file(solutions(30_000).slice(1)), "--project", "p"]);
  const states = async () => (await api("GET", "/projects/p/jobs?kind=import")).map(({ state }) => state);
  await expect.poll(states, { intervals: [50], timeout: 60_000 }).toEqual(["running", "done"]);
  running.child.kill("SIGINT");
  expect(await running).toMatchObject({ code: 1, stderr: expect.stringContaining("It was cancelled.") });
  expect(await states()).toEqual(["cancelled", "done"]);
  expect(await api("GET", "/projects/p/progress")).toMatchObject({ solutions: 1 });
});

test("a broken download leaves no file, and each kind of wrong server has its own message", async ({
  stepmark,
}) => {
  const client = await clientOf(stepmark);
  await stepmark.import("p", solutions(8));
  let fault = "";
  const tokensSent = [];
  const proxy = createServer((asked, answer) => {
    if (asked.headers.authorization) tokensSent.push(fault);
    if (fault === "other site") return answer.end("<html>");
    const { method, headers, url } = asked;
    const passed = request(stepmark.url + url, { method, headers }, async (reply) => {
      const body = await text(reply);
      if (fault === "other version") answer.end(body.replace(/"version":"[^"]+"/, '"version":"9.0.0"'));
      else if (fault === "older build") answer.end(body.replace("/reports", "/other"));
      else if (!/exports\/./.test(url)) answer.end(body);
      else if (fault === "ends early") answer.end(body.slice(0, 100));
      else answer.writeHead(200, reply.headers).write(body.slice(0, 100), () => answer.destroy());
    });
    asked.pipe(passed);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const address = `http://127.0.0.1:${proxy.address().port}`;
  const expectFailure = async (words, env = {}) =>
    expect(await client.run(["export", "--project", "p", "--out", "out.jsonl"], env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(words),
    });
  try {
    for (const [each, words] of Object.entries({
      "other site": "does not answer as Stepmark does",
      "other version": "runs Stepmark version 9.0.0",
      "older build": "runs an older version",
      "ends early": "cut off or damaged",
      breaks: `The connection to ${address}/ broke`,
    })) {
      fault = each;
      await expectFailure(words, { STEPMARK_SERVER: address });
    }
  } finally {
    proxy.close();
  }
  expect([...new Set(tokensSent)]).toEqual(["ends early", "breaks"]);
  await expectFailure("Cannot reach", { STEPMARK_SERVER: address });
  await expectFailure("refused the token", { STEPMARK_TOKEN: "0".repeat(64) });
  await expectFailure("needs an API token", { STEPMARK_TOKEN: "" });
  const [annotator] = await stepmark.add("annotator", "p", "ann");
  await expectFailure("a manager or an admin", { STEPMARK_TOKEN: annotator.token });
  expect(readdirSync(client.folder)).toEqual([]);
});
