import { UserError, type webhookRoutes } from "@stepmark/core";
import { deliveries } from "@stepmark/db";
import { and, desc, eq } from "drizzle-orm";
import { type Handlers, OK } from "../../http/handlers.ts";
import { listWebhooks } from "./webhooks.ts";

export const webhookHandlers: Handlers<typeof webhookRoutes> = {
  "GET /projects/{name}/webhooks": ({ db, project }) => ({
    webhooks: listWebhooks(db)
      .filter(({ projectId }) => projectId === null || projectId === project.id)
      // The rest of an address may be a secret of the receiver's.
      .map(({ name, url, disabledAt }) => ({ name, host: new URL(url).host, disabled: disabledAt !== null })),
    deliveries: db
      .select()
      .from(deliveries)
      .where(eq(deliveries.projectId, project.id))
      .orderBy(desc(deliveries.createdAt))
      .limit(50)
      .all(),
  }),

  "POST /projects/{name}/deliveries/{id}/resend": ({ db, project, params }) => {
    const which = and(eq(deliveries.id, params.id), eq(deliveries.projectId, project.id));
    if (db.update(deliveries).set({ dueAt: Date.now(), deliveredAt: null }).where(which).run().changes === 0)
      throw new UserError("not-found", "There is no such delivery. They are kept for 30 days.", 404);
    return OK;
  },
};
