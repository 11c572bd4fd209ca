import { z } from "zod";
import { WEBHOOK_EVENTS } from "../webhook-events.ts";
import { done, moment, type Routes } from "./route.ts";

const deliverySchema = z.object({
  id: z.string().describe("The `webhook-id` of every attempt"),
  webhook: z.string(),
  type: z.enum(WEBHOOK_EVENTS),
  body: z.string(),
  createdAt: moment,
  attempts: z.int(),
  dueAt: moment.nullable().describe("The next attempt. Null once it is delivered or given up"),
  deliveredAt: moment.nullable(),
  outcome: z.string().nullable().describe("How the last attempt ended"),
});

export const webhookRoutes = {
  "GET /projects/{name}/webhooks": {
    summary: "The webhooks that hear of this project, and its 50 newest deliveries",
    access: "admin",
    response: z.object({
      webhooks: z.array(z.object({ name: z.string(), host: z.string(), disabled: z.boolean() })),
      deliveries: z.array(deliverySchema),
    }),
  },
  "POST /projects/{name}/deliveries/{id}/resend": {
    summary: "Send a delivery again, under the same id",
    access: "admin",
    response: done,
  },
} satisfies Routes;
