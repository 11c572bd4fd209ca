import type { Claim } from "@stepmark/core";
import { type Client, submissionFor } from "../lib/client.ts";

export interface Load {
  tasksPerSecond: number;
  /** The 95th percentile, in milliseconds. */
  claim: number;
  submit: number;
  tasks: number;
}

export function describeTimes({ claim, submit }: Load): string {
  return `${claim.toFixed(0)} and ${submit.toFixed(0)} ms`;
}

function p95(times: number[]): number {
  return times.sort((a, b) => a - b)[Math.floor(times.length * 0.95)] ?? Number.NaN;
}

/**
 * Each client claims and submits with no pause until `going` says to stop or the queue is empty. Any error
 * ends the benchmark. The times are those of the `timed` clients.
 */
export async function drive(
  clients: Client[],
  going: (tasks: number) => boolean,
  timed = clients,
): Promise<Load> {
  const [claims, submits]: [number[], number[]] = [[], []];
  let tasks = 0;
  const start = performance.now();
  await Promise.all(
    clients.map(async (api) => {
      while (going(tasks)) {
        const asked = performance.now();
        const {
          assignments: [task],
          reason,
        } = await api<Claim>("POST", "~/claim", { count: 1 });
        const claimed = performance.now();
        if (reason === "done" || reason === "held-by-others") return;
        if (!task) throw new Error(`A client got no work: ${reason}`);
        // The third step, and for one task in twenty another, so that there are disagreements to settle.
        // Never on gold: over thousands of tasks, a run of misses would get some client paused.
        const differs = ++tasks % 20 === 0 && !task.problem.startsWith("Gold");
        await api(
          "PUT",
          `/assignments/${task.id}/annotation`,
          submissionFor(differs ? 3 : 2, task.steps.length),
        );
        if (!timed.includes(api)) continue;
        claims.push(claimed - asked);
        submits.push(performance.now() - claimed);
      }
    }),
  );
  return {
    tasks,
    tasksPerSecond: tasks / ((performance.now() - start) / 1000),
    claim: p95(claims),
    submit: p95(submits),
  };
}
