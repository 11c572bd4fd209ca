import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Client, client } from "../lib/client.ts";
import { addPeople, command, type Server, startServer } from "../lib/program.ts";
import { makeFile } from "./make-file.ts";
import { indexed } from "./search-index.ts";

export const CLIENTS = 20;
const GOLD = 2000;

export interface Running {
  server: Server;
  admin: Client;
  adminToken: string;
  tokens: string[];
  clients: Client[];
}

/** Queues more solutions in project "p". */
export async function queue(data: string, name: string, count: number): Promise<void> {
  await command(
    data,
    "import",
    makeFile(join(data, `${name}.jsonl`), name, count),
    "--project",
    "p",
    "--without-labels",
  );
}

/** Switches gold and overlap on in project "p", adds the clients, and starts a server that has no job left to do. */
export async function staffAndServe(data: string): Promise<Running> {
  const gold = Array.from({ length: GOLD }, (_, n) => ({
    problem: `Gold ${n}`,
    steps: Array(12).fill("x".repeat(120)),
    gold: { first_error: [2] },
  }));
  writeFileSync(join(data, "gold.json"), JSON.stringify(gold));
  await command(data, "import", join(data, "gold.json"), "--project", "p", "--as", "gold");
  const tokens = await addPeople(
    data,
    "annotator",
    Array.from({ length: CLIENTS }, (_, n) => `client-${n}`),
  );
  const [adminToken = ""] = await addPeople(data, "admin", ["admin"]);
  await command(data, "project", "set", "p", "overlap=2");
  return serveTo(data, { adminToken, tokens });
}

export async function serveTo(
  data: string,
  { adminToken, tokens }: Pick<Running, "adminToken" | "tokens">,
): Promise<Running> {
  const server = await startServer(data);
  await indexed(data);
  return {
    server,
    adminToken,
    tokens,
    admin: client(server.url, adminToken),
    clients: tokens.map((token) => client(server.url, token)),
  };
}
