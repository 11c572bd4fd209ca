import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { sums, verdict, withSqlite } from "./scene.ts";

const CLIENTS = 20;

/**
 * Kills the server at random moments while twenty clients submit, and after each kill compares the database
 * with what was acknowledged. A client that got no answer sends the same submit again, as the browser does.
 */
export async function killRounds(stepmark, rounds, random, onRound = (_tally) => {}) {
  const tally = { rounds: 0, acknowledged: 0, cutOff: 0, storedUnanswered: 0, faults: [] };
  await stepmark.cli("project", "create", "p");
  await stepmark.cli("project", "set", "p", "overlap=2", "auditShare=0", "agreement.annotator=0");
  const names = Array.from({ length: CLIENTS }, (_, index) => `client ${index}`);
  const clients = (await stepmark.add("annotator", "p", ...names)).map((person) => ({
    ...person,
    unsent: null,
  }));
  const acknowledged = new Map();
  let queued = 0;
  let sent = 0;

  async function work(client, answered) {
    try {
      for (;;) {
        if (!client.unsent) {
          const [assignment] = (await client.api("POST", "/projects/p/claim", { count: 1 })).assignments;
          if (!assignment) throw new Error("The queue ran out.");
          // The time tells each submit from every other.
          const body = { ...verdict(random() < 0.9 ? 1 : 2, 60_000 + sent++), submissionId: randomUUID() };
          client.unsent = { id: assignment.id, body };
        }
        await client.api("PUT", `/assignments/${client.unsent.id}/annotation`, client.unsent.body);
        acknowledged.set(client.unsent.id, client.unsent.body);
        client.unsent = null;
        answered(false);
      }
    } catch (error) {
      // A lost connection is a TypeError.
      if (!(error instanceof TypeError)) tally.faults.push(`Round ${tally.rounds}: ${error.message}`);
      answered(true);
    }
  }

  function compare(sqlite) {
    const fault = (text) => tally.faults.push(`Round ${tally.rounds}: ${text}`);
    const rows = sqlite
      .prepare(`
        select a.public_id as id, r.submission_id as submissionId, r.active_ms as activeMs, r.labels
        from revisions r join annotations n on n.id = r.annotation_id join assignments a on a.id = n.assignment_id`)
      .all();
    const stored = new Map(rows.map((row) => [row.id, row]));
    if (stored.size < rows.length) fault(`${rows.length - stored.size} submits are stored twice`);
    for (const [id, { submissionId, activeMs, steps }] of acknowledged) {
      const row = stored.get(id);
      if (!row) fault(`the acknowledged submit to ${id} is lost`);
      else if (
        row.submissionId !== submissionId ||
        row.activeMs !== activeMs ||
        JSON.stringify(JSON.parse(row.labels).steps) !== JSON.stringify(steps)
      )
        fault(`the submit to ${id} has changed`);
    }
    const cutOff = clients.filter(({ unsent }) => unsent);
    const unanswered = cutOff.filter(({ unsent }) => stored.has(unsent.id)).length;
    if (stored.size > acknowledged.size + unanswered) fault("annotations are stored that nobody sent");
    const integrity = sqlite.pragma("integrity_check", { simple: true });
    if (integrity !== "ok") fault(integrity);
    tally.cutOff += cutOff.length;
    tally.storedUnanswered += unanswered;
  }

  await stepmark.start();
  while (tally.rounds < rounds) {
    tally.rounds++;
    if (queued * 2 - acknowledged.size < 800) {
      await stepmark.import("p", sums(500, `Batch ${queued}, sum`));
      queued += 500;
    }
    // After some answers and then some time, so that a slow machine gets as far into the work as a fast one.
    const target = acknowledged.size + random() * 100;
    let working = Promise.resolve([]);
    await new Promise((reached) => {
      const answered = (ended) => (ended || acknowledged.size >= target) && reached(undefined);
      working = Promise.all(clients.map((client) => work(client, answered)));
    });
    await sleep(random() * 100);
    await stepmark.stop("SIGKILL");
    await working;
    // The server is the first to open what the kill left.
    await stepmark.start();
    withSqlite(stepmark, compare);
    tally.acknowledged = acknowledged.size;
    onRound(tally);
  }
  const check = await stepmark.run(["check"]);
  if (check.code !== 0) tally.faults.push(check.stdout + check.stderr);
  return tally;
}
