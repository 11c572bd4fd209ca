import { randomUUID } from "node:crypto";
import type { JsonObject, SolutionState, WebhookEvent } from "@stepmark/core";
import { type Db, deliveries, param, prepared, type Webhook, webhooks } from "@stepmark/db";
import { and, desc, eq, isNull, or } from "drizzle-orm";
import { countStates } from "./progress.ts";
import { getProjectById } from "./projects.ts";

const REVIEW_NOTICE_EVERY_MS = 3_600_000;
const UNFINISHED: SolutionState[] = ["queued", "disputed", "held", "review"];

const ofProject = prepared((db) =>
  db
    .select()
    .from(webhooks)
    .where(or(isNull(webhooks.projectId), eq(webhooks.projectId, param("projectId"))))
    .prepare(),
);

function subscribers(db: Db, projectId: number, type: WebhookEvent): Webhook[] {
  return ofProject(db)
    .all({ projectId })
    .filter(({ events }) => !events || events.includes(type));
}

export function eventBody(type: string, data: JsonObject): string {
  return JSON.stringify({ type, timestamp: new Date().toISOString(), data });
}

export function newDeliveryId(): string {
  return `msg_${randomUUID()}`;
}

function storeDelivery(
  db: Db,
  webhook: Webhook,
  projectId: number,
  type: WebhookEvent,
  data: JsonObject,
  { id = newDeliveryId(), at = Date.now() } = {},
): void {
  const body = eventBody(type, { project: getProjectById(db, projectId).name, ...data });
  const progress =
    webhook.disabledAt === null
      ? { dueAt: at }
      : { outcome: "Not sent, since the receiver asked for no more." };
  db.insert(deliveries)
    .values({ id, webhook: webhook.name, projectId, type, body, createdAt: at, ...progress })
    .onConflictDoUpdate({ target: deliveries.id, set: { body } })
    .run();
}

/** Stores an event for each webhook that wants it. Call it in the transaction that causes the event. `data` holds only names and counts. */
export function emitEvent(db: Db, projectId: number, type: WebhookEvent, data: JsonObject): void {
  for (const webhook of subscribers(db, projectId, type)) storeDelivery(db, webhook, projectId, type, data);
}

/** The events that follow from one solution's change of state. */
export function emitStateChange(db: Db, projectId: number, from: SolutionState, to: SolutionState): void {
  if (to === "review" && from !== "review") emitReviewNeeded(db, projectId);
  if (!UNFINISHED.includes(from) || UNFINISHED.includes(to)) return;
  if (subscribers(db, projectId, "queue.finished").length === 0) return;
  const states = countStates(db, projectId);
  if (UNFINISHED.every((state) => states[state] === 0))
    emitEvent(db, projectId, "queue.finished", { states });
}

/** The first case is told of at once. Those of the next hour share one delivery, at its end. */
export function emitReviewNeeded(db: Db, projectId: number): void {
  const type = "review.needed";
  for (const webhook of subscribers(db, projectId, type)) {
    const cases = countStates(db, projectId).review;
    if (cases === 0) return;
    const last = db
      .select()
      .from(deliveries)
      .where(
        and(
          eq(deliveries.projectId, projectId),
          eq(deliveries.type, type),
          eq(deliveries.webhook, webhook.name),
        ),
      )
      .orderBy(desc(deliveries.createdAt))
      .get();
    const now = Date.now();
    // One that an admin has sent ahead of its time takes no more cases.
    const slot =
      last && last.createdAt > now && last.attempts === 0
        ? { id: last.id, at: last.createdAt }
        : { at: Math.max(now, (last?.createdAt ?? 0) + REVIEW_NOTICE_EVERY_MS) };
    storeDelivery(db, webhook, projectId, type, { cases }, slot);
  }
}
