import { describeAdded, UserError } from "@stepmark/core";
import type { Command } from "commander";
import { defineCommand } from "../command-line/command.ts";
import { runJobHere } from "../command-line/run-job-here.ts";
import { textTable } from "../command-line/text-table.ts";
import { getProject } from "../store/projects.ts";
import { listImports } from "./import-log.ts";
import { undoImport } from "./undo-import.ts";

export function pastImportCommands(group: Command): void {
  defineCommand<{ project: string }>(
    group
      .command("list")
      .description("List imports, newest first")
      .requiredOption("--project <name>", "the project"),
    (db, flags) => {
      const past = listImports(db, getProject(db, flags.project));
      const rows = past.map((each) => [
        String(each.id),
        new Date(each.at).toISOString().slice(0, 16).replace("T", " "),
        each.fileName,
        each.as,
        describeAdded(each),
      ]);
      const text =
        rows.length > 0
          ? textTable([["Id", "When (UTC)", "File", "As", "Added"], ...rows])
          : "No imports yet.";
      return { json: past, text };
    },
  );
  defineCommand<{ project: string }, [string]>(
    group
      .command("undo <id>")
      .description("Take back an import that nobody has worked on")
      .requiredOption("--project <name>", "the project"),
    async (db, flags, id) => {
      const project = getProject(db, flags.project);
      if (!/^\d+$/.test(id))
        throw new UserError(
          "invalid",
          `"${id}" is not an import's id. \`stepmark imports list\` gives them.`,
        );
      const input = { id: Number(id) };
      const undone = await runJobHere(db, { kind: "undo", projectId: project.id, input }, (job) =>
        undoImport(db, project, input, job),
      );
      return { json: undone, text: `Undid the import of ${undone.fileName}.` };
    },
  );
}
