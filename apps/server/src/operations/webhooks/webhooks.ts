import { nameSchema, UserError, WEBHOOK_EVENTS } from "@stepmark/core";
import { type Db, type Webhook, webhooks, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { z } from "zod";
import { isVariableName } from "../../environment.ts";
import { logChange } from "../../store/audit-log.ts";
import { getProject } from "../../store/projects.ts";
import { validate } from "../../validate.ts";

export interface NewWebhook {
  name: string;
  url: string;
  secretEnv: string;
  project?: string;
  /** Separated by commas. */
  events?: string;
}

/** Stores a webhook, in place of any of that name. A refusal never repeats the input, which may be the secret. */
export function addWebhook(
  db: Db,
  actor: string,
  { name, url, secretEnv, project, events }: NewWebhook,
): Webhook {
  if (!isVariableName(secretEnv))
    throw new UserError(
      "invalid",
      "--secret-env takes the name of an environment variable, such as HOOK_SECRET, and not the secret itself.",
    );
  const address = URL.canParse(url) ? new URL(url) : null;
  if (!address || !["http:", "https:"].includes(address.protocol) || address.username || address.password)
    throw new UserError(
      "invalid",
      "--url must be a web address with no password, such as https://example.org/hook.",
    );
  const webhook = {
    name: validate(nameSchema, name, "The webhook's name"),
    url: address.href,
    secretEnv,
    projectId: project === undefined ? null : getProject(db, project).id,
    events:
      events === undefined
        ? null
        : validate(
            z.array(z.enum(WEBHOOK_EVENTS, `must be one of ${WEBHOOK_EVENTS.join(", ")}`)),
            events.split(",").map((each) => each.trim()),
            "--events",
          ),
    disabledAt: null,
  };
  write(db, () => {
    db.insert(webhooks).values(webhook).onConflictDoUpdate({ target: webhooks.name, set: webhook }).run();
    logChange(db, null, actor, "settings", `Added the webhook ${webhook.name}.`);
  });
  return webhook;
}

export function listWebhooks(db: Db): Webhook[] {
  return db.select().from(webhooks).orderBy(webhooks.name).all();
}

export function getWebhook(db: Db, name: string): Webhook {
  const webhook = listWebhooks(db).find((each) => each.name === name.trim().normalize("NFC"));
  if (webhook) return webhook;
  throw new UserError(
    "not-found",
    `There is no webhook called "${name}". See \`stepmark webhook list\`.`,
    404,
  );
}

export function removeWebhook(db: Db, actor: string, { name }: Webhook): void {
  write(db, () => {
    db.delete(webhooks).where(eq(webhooks.name, name)).run();
    logChange(db, null, actor, "settings", `Removed the webhook ${name}.`);
  });
}
