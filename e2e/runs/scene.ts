import { sumProblem } from "../../apps/server/src/runs/testing/arithmetic.ts";
import { FAULTS, startScriptedServer } from "../../apps/server/src/runs/testing/scripted-server.ts";
import { test as base } from "../support/fixtures.ts";

export { FAULTS };
export const KEY = "made-up-key-0123456789";
// The commands and servers that the tests start inherit it.
process.env.SCRIPTED_KEY = KEY;

/** `model` is a scripted server connected as "m", and the project "p" has six problems with no solution. */
export const test = base.extend<{ model }>({
  model: async ({ idle }, use) => {
    const server = await startScriptedServer();
    await idle.cli(
      "model",
      "add",
      "m",
      "--url",
      server.url,
      "--model",
      "needs-every-step",
      "--key-env",
      "SCRIPTED_KEY",
    );
    const problems = [0, 1, 2, 3, 4, 5].map(sumProblem).map(({ problem, answer }) => ({ problem, answer }));
    await idle.import("p", problems);
    await use(server);
    server.close();
  },
});
