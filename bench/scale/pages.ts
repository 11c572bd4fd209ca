import { formatNumber, median } from "@stepmark/core";
import { closeDatabase, openDatabase } from "@stepmark/db";
import type { Client } from "../lib/client.ts";
import { HARD_PHRASES } from "./hard-phrases.ts";
import { CLIENTS } from "./project.ts";
import { atTargetSize, row, size } from "./results.ts";

const PAGES = [
  "/projects",
  "~/progress",
  "~/alerts",
  "~/quality",
  "~/annotators/client-0",
  "~/gold",
  "~/gold-summary",
  "~/gold/random",
  "~/review",
  "~/review?show=disputed",
  "~/people",
  "~/audit-log",
  "~/trends",
  "~/time?from=2020-01-01&to=2100-01-01",
  "~/imports",
  "~/exports",
  "~/setting-choices",
  "~/guidelines",
  "~/prompts",
  "~/runs",
  "~/necessity",
  "~/solution-count",
  "~/solutions",
  "~/solutions/1",
];

/** A phrase in nearly all solutions, in eight near the end, and in none. */
const PHRASES = ["both sides", `Problem ${Math.floor(size / 8) - 1}:`, "no such text", "∑"];
/** Each matches nothing, or only a few, and so has to be tried on every solution. */
const FILTERS = [
  "state=withdrawn",
  "annotator=admin",
  "finishReason=give_up",
  "meta=subject=none",
  "leased=true",
  "rating=0&standing=held",
];

/** Asks on, as the page does, until it has a full page or there is no more. */
export async function search(admin: Client, query: string): Promise<void> {
  for (let [after, wanted]: [number | null, number] = [0, 50]; after !== null && wanted > 0; ) {
    const page: { solutions: unknown[]; next: number | null } = await admin(
      "GET",
      `~/solutions?${query}&after=${after}&limit=${wanted}`,
    );
    [after, wanted] = [page.next, wanted - page.solutions.length];
  }
}

/** The median of three times for each, slowest first. */
export async function timed(
  inputs: string[],
  ask: (input: string) => Promise<unknown>,
  targetMs = 300,
): Promise<{ slowest: string; met: boolean }> {
  const results: [string, number][] = [];
  for (const input of inputs) {
    const timings: number[] = [];
    for (let round = 0; round < 3; round++) {
      const start = performance.now();
      await ask(input);
      timings.push(performance.now() - start);
    }
    results.push([input.replace("~", ""), median(timings)]);
  }
  results.sort(([, a], [, b]) => b - a);
  return {
    slowest: results
      .slice(0, 3)
      .map(([input, ms]) => `${input} ${formatNumber(Math.round(ms))} ms`)
      .join(", "),
    met: results.every(([, ms]) => ms < targetMs),
  };
}

export async function measurePages(admin: Client): Promise<void> {
  const byPhrase = (phrase: string): Promise<void> => search(admin, `q=${encodeURIComponent(phrase)}`);
  const phrases = await timed(PHRASES, byPhrase);
  row(`Slowest of ${PHRASES.length} phrases`, phrases.slowest, "", { text: "300 ms", met: phrases.met });
  const hard = await timed(HARD_PHRASES, byPhrase, 1500);
  row(`Slowest of ${HARD_PHRASES.length} hard phrases`, hard.slowest, "", atTargetSize("1.5 s", hard.met));
  const filters = await timed(FILTERS, (filter) => search(admin, filter));
  row(`Slowest of ${FILTERS.length} filters`, filters.slowest, "", atTargetSize("300 ms", filters.met));
  const pages = await timed(PAGES, (path) => admin("GET", path));
  row(`Slowest of ${PAGES.length} admin requests`, pages.slowest, "", { text: "300 ms", met: pages.met });
}

/** The time report is never stored, and grows with the work done in Stepmark. This gives the clients all of it. */
export async function measureTimeReport(data: string, admin: Client): Promise<void> {
  const db = openDatabase(data);
  db.$client.exec(`update annotations
    set user_id = 1 + id % ${CLIENTS}, created_at = ${Date.UTC(2026, 0, 1)} + id * ${Math.round((120 * 86_400_000) / size)}
    where user_id is null`);
  closeDatabase(db);
  const { slowest, met } = await timed(["~/time"], (path) => admin("GET", path));
  row("Time report, with every annotation made over 120 days", slowest, "", atTargetSize("300 ms", met));
}
