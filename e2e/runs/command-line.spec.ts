import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "../support/fixtures.ts";
import { FAULTS, KEY, test } from "./scene.ts";

const run = (kind, ...more) => ["run", kind, "--project", "p", "--model", "m", ...more];

test("a command that is killed or cancelled goes on without paying twice", async ({ idle, model }) => {
  const generate = run("generate", "--samples", "2", "--concurrency", "1");
  for (const [signal, answered, code] of [
    ["SIGKILL", 4, null],
    ["SIGINT", 8, 1],
  ]) {
    model.script = (index) => (index >= answered ? FAULTS.hang : undefined);
    const child = idle.spawn(...generate);
    await expect.poll(() => model.requests.length).toBe(answered + 1);
    child.kill(signal);
    expect((await once(child, "exit"))[0]).toBe(code);
  }
  model.script = () => undefined;
  expect(await idle.json(...generate)).toMatchObject({ plan: { calls: 5, reused: 7 }, results: 12 });
  // Twelve answers, and the two requests that were never answered.
  expect(model.requests).toHaveLength(14);
});

test("failures and the cap exit non-zero, and the key is nowhere but in the requests", async ({
  stepmark,
  model,
}) => {
  const echo = (status) => FAULTS.status(status, `Bad header: Bearer ${KEY}`);
  model.script = (index) => [FAULTS.cutOff, echo(400), FAULTS.says(`${KEY}\n\n\\boxed{1}`)][index];
  const failed = await stepmark.run(run("generate", "--samples", "1"));
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringContaining("4 samples stored") });
  expect(failed.stderr).toMatch(/^6 calls for 6 problems\.[\s\S]*2 calls failed:/);
  expect(failed.stderr).toContain(
    "1 rejected by the server: The server answered 400 Bad header: Bearer [key]",
  );

  const capped = await stepmark.run(run("judge", "--max-calls", "1", "--json"));
  expect([capped.code, JSON.parse(capped.stdout).state, model.requests.length]).toEqual([1, "capped", 7]);

  model.script = () => echo(401);
  const { api } = await stepmark.admin();
  const { job } = await api("POST", "/projects/p/runs", { kind: "judge", model: "m" });
  const refused = await api("GET", `/jobs/${job.id}?wait=50`);
  expect(refused.error.message).toContain("Check the key in SCRIPTED_KEY");

  const responses = await Promise.all(["/models", "/projects/p/runs"].map((path) => api("GET", path)));
  const files = readdirSync(stepmark.data, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"));
  expect(files.join()).toContain("SCRIPTED_KEY");
  expect(JSON.stringify([failed, capped, refused, responses, stepmark.output, files]).includes(KEY)).toBe(
    false,
  );
  expect(new Set(model.requests.map(({ headers }) => headers.authorization))).toEqual(
    new Set([`Bearer ${KEY}`]),
  );
});

test("a server resumes its run after a kill and after a shutdown, but not one that was cancelled", async ({
  stepmark,
  model,
}) => {
  const { api } = await stepmark.admin();
  const hangFrom = (from) => (model.script = (index) => (index >= from ? FAULTS.hang : undefined));
  const requested = (count) => expect.poll(() => model.requests.length).toBe(count);
  const start = (samples) =>
    api("POST", "/projects/p/runs", { kind: "generate", model: "m", samples, concurrency: 1 });

  hangFrom(1);
  const { job } = await start(5);
  await requested(2);
  await api("POST", `/jobs/${job.id}/cancel`);
  expect((await api("GET", `/jobs/${job.id}?wait=50`)).state).toBe("cancelled");

  hangFrom(4);
  await start(2);
  await requested(5);
  await stepmark.stop("SIGKILL");
  hangFrom(7);
  await stepmark.start();
  await requested(8);
  await stepmark.stop("SIGTERM");
  hangFrom(99);
  await stepmark.start();

  await expect
    .poll(() => api("GET", "/projects/p/runs"))
    .toMatchObject([{ state: "done", answered: 11, calls: 13, results: 12 }, { state: "cancelled" }]);
  // Twelve answers, and the three requests that were never answered.
  expect(model.requests).toHaveLength(15);
});

test("connecting a model warns if its key would cross the network unencrypted", async ({ idle }) => {
  for (const [url, warns] of [
    ["http://models.example/v1", true],
    ["http://localhost.example/v1", true],
    ["https://models.example/v1", false],
    ["http://127.0.0.1:8000/v1", false],
  ]) {
    const { stderr } = await idle.run([
      "model",
      "add",
      "m",
      "--url",
      url,
      "--model",
      "m",
      "--key-env",
      "KEY",
    ]);
    expect(stderr.includes("unencrypted"), url).toBe(warns);
  }
});
