import { type Db, type Delivery, deliveries, type Webhook, webhooks, write } from "@stepmark/db";
import { and, eq, gt, isNotNull, isNull, lt, lte, or, type SQL, sql } from "drizzle-orm";
import { type Attempt, sendEvent } from "./send-event.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
/** The waits between attempts that Standard Webhooks suggests. */
const WAITS_MS = [5000, 5 * MINUTE, 30 * MINUTE, ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR)];
/** With these the receiver says that it is overloaded, so its other deliveries wait too. */
const OVERLOADED = [429, 502, 504];
const KEEP_MS = 30 * 24 * HOUR;

/** An event from the future, by a clock that has been set back, would otherwise wait until that time. */
function isDue(now: number): SQL | undefined {
  return and(isNotNull(deliveries.dueAt), or(lte(deliveries.dueAt, now), gt(deliveries.createdAt, now)));
}

/** Gives a function that sends what is due: one at a time to each receiver, so that a slow one holds up no other. */
export function createDeliverer(db: Db, signal: AbortSignal): () => Promise<unknown> {
  const busy = new Set<string>();
  const quietUntil = new Map<string, number>();

  async function sendDue(name: string): Promise<void> {
    while ((quietUntil.get(name) ?? 0) <= performance.now()) {
      const due = db
        .select()
        .from(deliveries)
        .innerJoin(webhooks, eq(webhooks.name, deliveries.webhook))
        .where(and(eq(deliveries.webhook, name), isDue(Date.now())))
        .orderBy(deliveries.dueAt, sql`deliveries.rowid`)
        .get();
      if (!due) return;
      const attempt = await sendEvent(due.webhooks, due.deliveries.id, due.deliveries.body, signal);
      // It is still due, so the next start sends it again.
      if (signal.aborted) return;
      recordAttempt(db, due.webhooks, due.deliveries, attempt);
      if (OVERLOADED.includes(attempt.status ?? 0))
        quietUntil.set(name, performance.now() + Math.max(5000, askedWaitMs(attempt)));
    }
  }

  return async () => {
    const idle = db
      .select()
      .from(webhooks)
      .all()
      .filter(({ name }) => !busy.has(name));
    for (const { name } of idle) busy.add(name);
    return Promise.all(idle.map(({ name }) => sendDue(name).finally(() => busy.delete(name))));
  };
}

/** `Retry-After` is in seconds, or is a date. */
function askedWaitMs({ retryAfter = "" }: Attempt): number {
  const wait = /^\d+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Math.min(wait || 0, 24 * HOUR);
}

function recordAttempt(
  db: Db,
  { name }: Webhook,
  { id, attempts, createdAt }: Delivery,
  attempt: Attempt,
): void {
  const { delivered, outcome, status } = attempt;
  const now = Date.now();
  const wait = delivered ? undefined : WAITS_MS[attempts];
  // The jitter keeps the retries of many deliveries from arriving together.
  const dueAt = wait
    ? now + Math.round(Math.max(wait * (1 + Math.random() / 10), askedWaitMs(attempt)))
    : null;
  write(db, () => {
    db.update(deliveries)
      .set({
        attempts: attempts + 1,
        outcome,
        dueAt,
        deliveredAt: delivered ? now : null,
        createdAt: Math.min(createdAt, now),
      })
      .where(eq(deliveries.id, id))
      .run();
    if (status !== 410) return;
    db.update(webhooks).set({ disabledAt: now }).where(eq(webhooks.name, name)).run();
    db.update(deliveries)
      .set({ dueAt: null })
      .where(and(eq(deliveries.webhook, name), isNotNull(deliveries.dueAt)))
      .run();
  });
}

export function removeOldDeliveries(db: Db): void {
  db.delete(deliveries)
    .where(and(isNull(deliveries.dueAt), lt(deliveries.createdAt, Date.now() - KEEP_MS)))
    .run();
}
