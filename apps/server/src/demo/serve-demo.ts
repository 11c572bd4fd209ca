import { existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "@stepmark/core";
import { closeDatabase, openDatabase } from "@stepmark/db";
import { createCredential } from "../accounts/credentials.ts";
import { newSecret } from "../accounts/secrets.ts";
import { setSignInCookie } from "../accounts/sign-in-cookie.ts";
import { serve } from "../app/serve.ts";
import type { Output } from "../command-line/command.ts";
import { textTable } from "../command-line/text-table.ts";
import { baseUrlOf } from "../http/public-address.ts";
import { listModels, removeModel } from "../llm/models.ts";
import { DEMO_PROJECT, populateDemo, type Visitor } from "./populate.ts";
import { STAND_IN } from "./run-stand-in.ts";

const TITLES: Record<Visitor, string> = {
  admin: "The admin",
  reviewer: "A reviewer",
  annotator: "A new annotator",
  experienced: "An experienced annotator",
};
const VISITORS = Object.keys(TITLES) as Visitor[];

function folderFor(chosen: string | undefined): string {
  if (chosen && existsSync(chosen) && readdirSync(chosen).length > 0) {
    throw new UserError(
      "folder-in-use",
      `${chosen} is not empty, and the demo never touches real data. Name another folder, or leave --data out.`,
    );
  }
  if (chosen) return chosen;
  const folder = mkdtempSync(join(tmpdir(), "stepmark-demo-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Serves the demo. Its links sign in with no password, and exist only in this process. */
export async function serveDemo({
  port,
  host,
  data: chosen,
}: {
  port: number;
  host: string;
  data?: string;
}): Promise<Output> {
  const data = folderFor(chosen);
  const setUp = openDatabase(data);
  const visitors = await populateDemo(setUp).finally(() => closeDatabase(setUp));
  const paths = Object.fromEntries(
    VISITORS.map((visitor) => [visitor, `demo/${visitor}/${newSecret()}`]),
  ) as Record<Visitor, string>;

  const { base } = await serve({
    data,
    port,
    host,
    logLevel: "error",
    backups: null,
    extend(app, db) {
      // The stand-in ends with this process, so a folder that is kept must not go on naming its port.
      app.addHook("onClose", async () => {
        if (listModels(db).some(({ name }) => name === STAND_IN)) removeModel(db, "demo", STAND_IN);
      });
      for (const visitor of VISITORS) {
        app.get(`/${paths[visitor]}`, { config: { access: "public" } }, (request, reply) => {
          setSignInCookie(reply, createCredential(db, visitors[visitor].id, "sign-in", "Demo link"));
          // The admin chooses among the projects. The others start on the one with an exam and a review queue.
          const page = visitor === "admin" ? "" : `projects/${encodeURIComponent(DEMO_PROJECT)}`;
          return reply.redirect(new URL(page, baseUrlOf(request)).href);
        });
      }
    },
  });

  const links = Object.entries(paths).map(
    ([visitor, path]) => [visitor as Visitor, new URL(path, base).href] as const,
  );
  const lines = [
    `The Stepmark demo is listening on ${base.href.slice(0, -1)}`,
    "It has a project each of maths, long reasoning and a coding agent.",
    "Its solutions are made up, its answers are model-labelled, and its annotators, scores and model are simulated.",
    "",
    "Each link signs you in, as often as you like:",
    textTable(links.map(([visitor, link]) => [`  ${TITLES[visitor]}`, link])),
    "",
    chosen ? `Its data is in ${chosen}.` : "Ctrl+C stops it, and throws its data away.",
  ];
  return {
    json: { url: base.href, data, project: DEMO_PROJECT, links: Object.fromEntries(links) },
    text: lines.join("\n"),
  };
}
