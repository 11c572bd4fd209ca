import { createInterface } from "node:readline/promises";
import { nameSchema, UserError } from "@stepmark/core";
import type { Command } from "commander";
import { defineCommand } from "../../command-line/command.ts";
import { runJobHere } from "../../command-line/run-job-here.ts";
import { COMMAND_LINE } from "../../store/audit-log.ts";
import { getProject } from "../../store/projects.ts";
import { validate } from "../../validate.ts";
import { renameProject, setArchived } from "./change-project.ts";
import { assertConfirmed, deleteProject } from "./delete-project.ts";
import { getProjectToDelete } from "./unfinished-deletions.ts";

async function askForName(name: string): Promise<string> {
  if (!process.stdin.isTTY)
    throw new UserError("not-confirmed", "Nothing was deleted. To confirm, repeat the name: --confirm NAME.");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return await terminal.question(
      `This deletes ${name} and all its annotations for good. Type its name to go on: `,
    );
  } finally {
    terminal.close();
  }
}

export function lifecycleCommands(project: Command): void {
  defineCommand<unknown, [string, string]>(
    project.command("rename <name> <new-name>").description("Rename a project, which changes its addresses"),
    (db, _, from, to) => {
      const { name } = renameProject(
        db,
        COMMAND_LINE,
        getProject(db, from),
        validate(nameSchema, to, "The new name"),
      );
      return { json: { name }, text: `Renamed ${from} to ${name}.` };
    },
  );

  for (const [command, description, archived] of [
    ["archive", "Stop giving out a project's tasks", true],
    ["restore", "Bring an archived project back into use", false],
  ] as const) {
    defineCommand<unknown, [string]>(
      project.command(`${command} <name>`).description(description),
      (db, _, name) => {
        const found = getProject(db, name);
        setArchived(db, COMMAND_LINE, found, archived);
        return {
          json: { name: found.name, archived },
          text: `${found.name} is ${archived ? "archived" : "in use"}.`,
        };
      },
    );
  }

  defineCommand<{ confirm?: string }, [string]>(
    project
      .command("delete <name>")
      .description("Delete a project and all that it holds, for good")
      .option("--confirm <name>", "the name again, in place of being asked for it"),
    async (db, { confirm }, name) => {
      const found = getProjectToDelete(db, name);
      assertConfirmed(db, found, confirm ?? (await askForName(found.name)));
      const deleted = await runJobHere(db, { kind: "deletion", projectId: found.id, input: {} }, (job) =>
        deleteProject(db, found, {}, job),
      );
      return { json: deleted, text: `Deleted ${deleted.name}.` };
    },
  );
}
