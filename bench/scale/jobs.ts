import { createReadStream } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { formatNumber, type Job } from "@stepmark/core";
import type { Client } from "../lib/client.ts";
import { memoryOf } from "../lib/program.ts";
import { describeTimes, drive } from "./load.ts";
import { makeFile } from "./make-file.ts";
import type { Running } from "./project.ts";
import { memoryRow, row } from "./results.ts";
import { indexed, indexingBegun } from "./search-index.ts";

/** Measures claims and submits until some other work has ended. */
export async function during(clients: Client[], name: string, work: Promise<void>): Promise<void> {
  let going = true;
  const [load] = await Promise.all([
    drive(clients, (tasks) => going && tasks < 5000),
    work.finally(() => {
      going = false;
    }),
  ]);
  row(`p95 of claim and submit during ${name}`, describeTimes(load), `${formatNumber(load.tasks)} tasks`, {
    text: "100 ms",
    met: Math.max(load.claim, load.submit) < 100,
  });
}

/** Claims and submits while the server carries out each kind of long job. */
export async function measureJobs(
  data: string,
  { server, admin, adminToken, clients }: Running,
): Promise<void> {
  const ended = async (started: Job | undefined): Promise<void> => {
    let job = started;
    while (job?.state === "running") job = await admin<Job>("GET", `/jobs/${job.id}?wait=60`);
    if (job?.state !== "done") throw new Error(`A job did not finish: ${job?.error?.message}`);
  };

  const response = await fetch(`${server.url}/api/v1/projects/p/uploads`, {
    method: "POST",
    headers: { authorization: `Bearer ${adminToken}`, "content-type": "application/octet-stream" },
    body: Readable.toWeb(createReadStream(makeFile(join(data, "more.jsonl"), "More", 10_000))),
    duplex: "half",
  });
  const { upload } = (await response.json()) as { upload: string };
  await during(clients, "an import", ended(await admin("POST", "~/imports", { upload })));
  await indexingBegun(data);
  await during(clients, "indexing", indexed(data));
  await during(clients, "an export", ended(await admin("POST", "~/exports", {})));
  await admin("GET", "~/quality");
  await during(clients, "the statistics", ended((await admin<Job[]>("GET", "~/jobs?kind=report"))[0]));
  memoryRow("Peak memory of the server, through those jobs", memoryOf(server.child, "VmHWM"), 400);
}
