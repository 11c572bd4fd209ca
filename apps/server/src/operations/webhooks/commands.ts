import { WEBHOOK_EVENTS } from "@stepmark/core";
import type { Db, Webhook } from "@stepmark/db";
import type { Command } from "commander";
import { defineCommand, warn } from "../../command-line/command.ts";
import { textTable } from "../../command-line/text-table.ts";
import { COMMAND_LINE } from "../../store/audit-log.ts";
import { eventBody, newDeliveryId } from "../../store/events.ts";
import { getProjectById } from "../../store/projects.ts";
import { readSigningKey, sendEvent } from "./send-event.ts";
import { addWebhook, getWebhook, listWebhooks, type NewWebhook, removeWebhook } from "./webhooks.ts";

const SHORTEST_KEY_BYTES = 24;

function describe(
  db: Db,
  { projectId, disabledAt, ...webhook }: Webhook,
): Omit<Webhook, "projectId" | "disabledAt"> & { project: string | null; disabled: boolean } {
  return {
    ...webhook,
    project: projectId === null ? null : getProjectById(db, projectId).name,
    disabled: disabledAt !== null,
  };
}

export function webhookCommands(program: Command): void {
  const webhook = program.command("webhook").description("Tell other programs when something has happened");

  defineCommand<Omit<NewWebhook, "name">, [string]>(
    webhook
      .command("add <name>")
      .description("Add a webhook, in place of any of that name")
      .requiredOption("--url <url>", "where events are posted")
      .requiredOption("--secret-env <variable>", "the environment variable that holds the signing secret")
      .option("--project <name>", "only this project's events")
      .option("--events <names>", `only some of: ${WEBHOOK_EVENTS.join(", ")}`),
    (db, options, name) => {
      const added = addWebhook(db, COMMAND_LINE, { ...options, name });
      const key = readSigningKey(added);
      if (typeof key === "string") warn(`${key} The server needs it to sign events.`);
      else if (key.length < SHORTEST_KEY_BYTES)
        warn(`The secret is weak. It should have ${SHORTEST_KEY_BYTES} to 64 random bytes.`);
      return {
        json: describe(db, added),
        text: `Added ${added.name}. Try it with \`stepmark webhook test ${added.name}\`.`,
      };
    },
  );

  defineCommand(webhook.command("list").description("List the webhooks"), (db) => {
    const all = listWebhooks(db).map((each) => describe(db, each));
    const rows = all.map(({ name, url, project, events, secretEnv, disabled }) => [
      disabled ? `${name} (disabled)` : name,
      url,
      project ?? "all",
      events?.join(",") ?? "all",
      secretEnv,
    ]);
    const table = textTable([["Name", "URL", "Project", "Events", "Secret's variable"], ...rows]);
    return { json: all, text: all.length > 0 ? table : "There is no webhook. See `stepmark webhook add`." };
  });

  defineCommand<unknown, [string]>(
    webhook
      .command("test <name>")
      .description("Send one signed `webhook.test` event from here, and say how it ended"),
    async (db, _, name) => {
      const found = getWebhook(db, name);
      const { delivered, outcome } = await sendEvent(
        found,
        newDeliveryId(),
        eventBody("webhook.test", { webhook: found.name }),
      );
      if (!delivered) process.exitCode = 1;
      return {
        json: { delivered, outcome },
        text: `${delivered ? "Delivered" : "Not delivered"}. ${outcome}`,
      };
    },
  );

  defineCommand<unknown, [string]>(
    webhook.command("remove <name>").description("Remove a webhook, with the events that it has not yet had"),
    (db, _, name) => {
      const found = getWebhook(db, name);
      removeWebhook(db, COMMAND_LINE, found);
      return { json: describe(db, found), text: `Removed ${found.name}.` };
    },
  );
}
