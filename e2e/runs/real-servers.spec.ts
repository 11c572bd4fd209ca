import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "../support/fixtures.ts";
import { tinyModel } from "./tiny-model.ts";

const MODELS = {
  solver: tinyModel({ pieces: ["Add the two.", "\n\n", "The answer is \\boxed{7}."] }),
  prm: tinyModel({ signs: { "+": 0.8, "-": 0.2 } }),
};
const CONTEXT = "2048";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

const answers = (url) =>
  expect
    .poll(
      () =>
        fetch(url).then(
          ({ ok }) => ok,
          () => false,
        ),
      { timeout: 60_000 },
    )
    .toBe(true);

/** Each serves the models in a folder on loopback, and gives a function from a model's name to its URL. */
const SERVERS = {
  async "llama-server"(folder, start) {
    const urls = {};
    for (const name of Object.keys(MODELS)) {
      const port = await freePort();
      start([
        "-m",
        join(folder, name),
        "--host",
        "127.0.0.1",
        "--port",
        `${port}`,
        "-t",
        "1",
        "-c",
        CONTEXT,
        "-np",
        "1",
        "--offline",
      ]);
      await answers(`http://127.0.0.1:${port}/health`);
      urls[name] = `http://127.0.0.1:${port}/v1`;
    }
    return (name) => urls[name];
  },
  async ollama(folder, start) {
    const host = `127.0.0.1:${await freePort()}`;
    const env = {
      ...process.env,
      HOME: folder,
      OLLAMA_HOST: host,
      OLLAMA_MODELS: join(folder, "store"),
      OLLAMA_NO_CLOUD: "1",
      OLLAMA_CONTEXT_LENGTH: CONTEXT,
    };
    start(["serve"], env);
    await answers(`http://${host}/`);
    for (const name of Object.keys(MODELS)) {
      writeFileSync(join(folder, "Modelfile"), `FROM ./${name}\nPARAMETER num_thread 1\n`);
      await promisify(execFile)("ollama", ["create", name, "-f", "Modelfile"], { env, cwd: folder });
    }
    return () => `http://${host}/v1`;
  },
};

for (const [program, serve] of Object.entries(SERVERS)) {
  test(`${program} generates, rolls out and scores, and a prompt that it cannot hold is a failure`, async ({
    idle,
  }) => {
    test.skip(!process.env.CI && spawnSync("which", [program]).status !== 0, `It needs ${program}.`);
    const started = [];
    try {
      for (const [name, bytes] of Object.entries(MODELS)) writeFileSync(join(idle.folder, name), bytes);
      const urlOf = await serve(idle.folder, (args, env) =>
        started.push(spawn(program, args, { env, stdio: "ignore" })),
      );
      await idle.cli("model", "add", "solver", "--url", urlOf("solver"), "--model", "solver");
      await idle.cli(
        "model",
        "add",
        "prm",
        "--url",
        urlOf("prm"),
        "--model",
        "prm",
        "--reward",
        "plus-minus",
      );
      const continues = program === "llama-server";
      expect((await idle.run(["model", "test", "solver"])).stdout).toContain(
        continues ? "It can continue" : "a context of 2,048 tokens",
      );
      const run = async (kind, model, ...flags) =>
        JSON.parse(
          (await idle.run(["run", kind, "--project", "p", "--model", model, "--json", ...flags])).stdout,
        );

      await idle.import("p", [
        { problem: "What is 3 + 4?", answer: "7" },
        { problem: `Long: ${"x1".repeat(1500)}`, answer: "7" },
      ]);
      expect(
        await run("generate", "solver", "--samples", "1", "--limit", "1", "--max-tokens", "2"),
      ).toMatchObject({ results: 0, failures: [{ kind: "cut-off" }] });
      expect(await run("generate", "solver", "--samples", "1")).toMatchObject({
        results: 1,
        failures: [{ kind: "too-long", count: 1 }],
      });
      expect(await run("rollouts", "solver", "--samples", "2")).toMatchObject({ results: 1, failed: 0 });

      // Each of these steps fits, and the two together do not.
      await idle.import(
        "p",
        [{ problem: "Two long steps", steps: ["a1".repeat(700), "b2".repeat(700)] }],
        "--as",
        "pool",
      );
      expect(await run("score", "prm")).toMatchObject({
        results: 1,
        failures: [{ kind: "too-long", count: 1 }],
      });

      const [{ scorers }] = await idle.export("p", "--format", "stepmark");
      expect(scorers).toMatchObject([
        { name: "prm", step_scores: [expect.closeTo(0.8, 3), expect.closeTo(0.8, 3)] },
        {
          step_scores: [1, 1],
          rationales: [
            expect.stringContaining(continues ? "2 continued" : "in the prompt"),
            expect.any(String),
          ],
        },
      ]);
    } finally {
      for (const each of started) each.kill();
    }
  });
}
