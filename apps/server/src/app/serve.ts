import type { AddressInfo } from "node:net";
import { UserError } from "@stepmark/core";
import { closeDatabase, type Db, openDatabase } from "@stepmark/db";
import type { FastifyInstance } from "fastify";
import { createLink, hasAdmin } from "../accounts/links.ts";
import { callbackUrl } from "../accounts/sign-on/provider.ts";
import type { Output } from "../command-line/command.ts";
import { rememberAddress } from "../command-line/link-base.ts";
import { publicUrl, signOnSettings } from "../environment.ts";
import { drainer } from "../http/drain.ts";
import { loggerOptions } from "../http/log.ts";
import { type BackupSchedule, keepBackingUp } from "../operations/scheduled-backups.ts";
import { liftStoredImages } from "../store/images/lift-stored-images.ts";
import { buildApp } from "./build-app.ts";

interface ServeOptions {
  data: string;
  port: number;
  host: string;
  logLevel: string;
  backups: BackupSchedule | null;
  /** Adds routes before the server listens. */
  extend?: (app: FastifyInstance, db: Db) => void;
}

/** Starts the server, and returns what to tell the operator. */
export async function serve({
  data,
  port,
  host,
  logLevel,
  backups,
  extend,
}: ServeOptions): Promise<Output & { base: URL }> {
  const chosenBase = publicUrl();
  const signOn = signOnSettings();
  const db = openDatabase(data);
  await liftStoredImages(db);
  const app = await buildApp(db, loggerOptions(logLevel));
  const drain = drainer(app);
  extend?.(app, db);
  const stopping = new AbortController();
  const stop = async (): Promise<void> => {
    if (stopping.signal.aborted) return;
    stopping.abort();
    await drain();
    closeDatabase(db);
  };

  try {
    // Fastify would log the address that is printed below.
    app.log.level = "error";
    await app.listen({ port, host });
    app.log.level = logLevel;
    const shownHost = ["0.0.0.0", "::"].includes(host)
      ? "127.0.0.1"
      : host.includes(":")
        ? `[${host}]`
        : host;
    const url = `http://${shownHost}:${(app.server.address() as AddressInfo).port}`;
    const base = chosenBase ?? new URL(url);
    rememberAddress(db, base);
    const setupLink = hasAdmin(db) ? null : createLink(db, base, null);

    // Not `once`: under npm, one Ctrl+C arrives twice, and the second would cut off the requests in flight.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => void stop());
    if (backups) void keepBackingUp(db.folder, backups, app.log, stopping.signal);

    const lines = [
      `Stepmark is listening on ${url}`,
      ...(chosenBase ? [`People reach it at ${chosenBase.href}`] : []),
      ...(signOn
        ? [
            `People can sign on at ${signOn.issuer.href}, which must allow the redirect URI ${callbackUrl(base)}`,
          ]
        : []),
      `Its data is in ${db.folder}`,
      ...(backups ? [`Its backups go to ${backups.folder}`] : []),
      ...(setupLink ? ["", "Open this one-time link to create the admin:", setupLink] : []),
    ];
    return { base, json: { url, data: db.folder, setupLink }, text: lines.join("\n") };
  } catch (error) {
    await stop();
    throw explainListenError(error, host, port);
  }
}

function explainListenError(error: unknown, host: string, port: number): unknown {
  const { code } = error as { code?: string };
  if (code === "EADDRINUSE")
    return new UserError(
      "port-taken",
      `Port ${port} is in use, perhaps by another Stepmark. Choose another with --port.`,
    );
  if (code === "EACCES")
    return new UserError(
      "port-refused",
      `This user may not listen on port ${port}. Choose one above 1023 with --port.`,
    );
  if (code === "EADDRNOTAVAIL" || code === "ENOTFOUND" || code === "EAI_AGAIN") {
    return new UserError(
      "bad-host",
      `${host} is not an address of this machine. Use --host 0.0.0.0 to listen on all of them.`,
    );
  }
  return error;
}
