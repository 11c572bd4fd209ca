import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Job } from "@stepmark/core";
import { CLI, measureProgram, memoryOf } from "../lib/program.ts";
import { during } from "./jobs.ts";
import { drive } from "./load.ts";
import type { Running } from "./project.ts";
import { memoryRow, row } from "./results.ts";

/** Switches the project to weighted consensus, and returns once the server has fitted the weights and every verdict follows them. */
export async function switchToWeighted({ server, admin, clients }: Running): Promise<void> {
  // The server has just started, and is warmed up as for any other measurement.
  await drive(clients, (tasks) => tasks < 1000);
  const start = performance.now();
  await admin("PATCH", "~/settings", { consensus: "weighted" });
  const fitted = async (): Promise<void> => {
    for (; ; await sleep(500)) {
      const ended = (await admin<Job[]>("GET", "~/jobs?kind=weights")).find(
        ({ state }) => state !== "running",
      );
      if (ended?.state === "done") return;
      if (ended) throw new Error(`The refit did not finish: ${ended.error?.message}`);
    }
  };
  await during(clients, "the switch to weighted consensus", fitted());
  row(
    "Switching to weighted consensus, with the first fit",
    `${((performance.now() - start) / 1000).toFixed(0)} s`,
    "",
  );
  memoryRow("Peak memory of the server, through that switch", memoryOf(server.child, "VmHWM"), 400);
}

/** A training export refits the weights first. */
export async function measureWeightedExport(data: string): Promise<void> {
  const out = join(data, "training.jsonl");
  const flags = ["--format", "trl", "--training", "--force", "--out", out, "--project", "p", "--data", data];
  const { seconds, peakMb } = await measureProgram(CLI, "export", ...flags);
  rmSync(out);
  row("A weighted training export, with its refit", `${seconds.toFixed(0)} s`, "");
  memoryRow("Memory of that export", peakMb, 400);
}
