import type { AddressInfo } from "node:net";
import { UserError } from "@stepmark/core";
import { closeDatabase, openDatabase } from "@stepmark/db";
import { buildApp } from "./app.ts";
import { rememberAddress } from "./command-line/link-base.ts";
import { publicUrl } from "./environment.ts";
import { createLink, hasAdmin } from "./features/accounts/links.ts";

export interface ServeOptions {
  data: string;
  port: number;
  host: string;
  json?: true;
}

export async function serve({ data, port, host, json }: ServeOptions): Promise<void> {
  const chosenBase = publicUrl();
  const db = openDatabase(data);
  const app = await buildApp(db, { level: process.env.STEPMARK_LOG_LEVEL ?? "warn", stream: process.stderr });
  try {
    await app.listen({ port, host });
  } catch (error) {
    await app.close();
    throw explainListenError(error, host, port);
  }

  const shownHost = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host.includes(":") ? `[${host}]` : host;
  const url = `http://${shownHost}:${(app.server.address() as AddressInfo).port}`;
  const base = chosenBase ?? new URL(url);
  rememberAddress(db, base);
  const setupLink = hasAdmin(db) ? null : createLink(db, base, null);

  // Requests in flight are answered first.
  for (const signal of ["SIGINT", "SIGTERM"])
    process.once(signal, () => void app.close().then(() => closeDatabase(db)));

  const lines = [
    `Stepmark is listening on ${url}`,
    ...(chosenBase ? [`People reach it at ${chosenBase.href}`] : []),
    `Its data is in ${db.folder}`,
    ...(setupLink ? ["", "Open this one-time link to create the admin:", setupLink] : []),
  ];
  console.log(json ? JSON.stringify({ url, data: db.folder, setupLink }) : lines.join("\n"));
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
