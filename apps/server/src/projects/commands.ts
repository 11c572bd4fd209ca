import {
  formatNumber,
  nameSchema,
  PRESET_NAMES,
  PROTOCOLS,
  type PresetName,
  type Protocol,
  plural,
  SOLUTION_STATES,
  settingsSchema,
} from "@stepmark/core";
import { type Command, Option } from "commander";
import { defineCommand, defineRemoteCommand, type Output } from "../command-line/command.ts";
import { textTable } from "../command-line/text-table.ts";
import { COMMAND_LINE } from "../store/audit-log.ts";
import { createProject, describeStart } from "../store/create-project.ts";
import { reportProgress } from "../store/progress.ts";
import { getProject, listProjects, type Project } from "../store/projects.ts";
import { validate } from "../validate.ts";
import { changeSettings } from "./change-settings.ts";
import { parseSettings } from "./parse-settings.ts";

function describe({ name, protocol, preset, settings }: Project, text: string): Output {
  return { json: { name, protocol, preset, settings }, text };
}

export function projectCommands(project: Command, report: Command): void {
  defineCommand<{ protocol?: Protocol; preset?: PresetName }, [string]>(
    project
      .command("create <name>")
      .description("Create a project")
      .addOption(
        new Option(
          "--protocol <protocol>",
          "how steps are rated (default: the preset's, else first-error)",
        ).choices(PROTOCOLS),
      )
      .addOption(
        new Option(
          "--preset <kind>",
          "start with the protocol, settings and guidelines for this kind of work",
        ).choices(PRESET_NAMES),
      ),
    (db, { protocol, preset }, name) => {
      const created = createProject(
        db,
        COMMAND_LINE,
        validate(nameSchema, name, "The name"),
        protocol,
        preset,
      );
      return describe(created, `Created ${created.name}, with ${describeStart(created)}.`);
    },
  );

  const help = Object.entries(settingsSchema.shape).map(([key, schema]) => [
    `  ${key}`,
    schema.description ?? "",
  ]);
  defineCommand<unknown, [string, string[]]>(
    project
      .command("set <name> <key=value...>")
      .description("Change settings")
      .addHelpText("after", `\nSettings:\n${textTable(help)}`),
    (db, _, name, pairs) => {
      const changes = parseSettings(pairs);
      const lines = Object.entries(changes).map(([key, value]) => `${key}=${value}`);
      return describe(changeSettings(db, COMMAND_LINE, getProject(db, name).id, changes), lines.join("\n"));
    },
  );

  defineCommand<unknown, [string]>(
    project.command("show <name>").description("Print a project's settings"),
    (db, _, name) => {
      const found = getProject(db, name);
      return describe(
        found,
        textTable([
          ["protocol", found.protocol],
          ...(found.preset ? [["preset", found.preset]] : []),
          ...Object.entries(found.settings).map(([key, value]) => [key, String(value)]),
        ]),
      );
    },
  );

  defineCommand(project.command("list").description("List the projects"), (db) => {
    const all = listProjects(db).map(({ name, protocol }) => ({ name, protocol }));
    return { json: all, text: textTable(all.map(Object.values)) || "There are no projects yet." };
  });

  defineRemoteCommand<{ project: string }>(
    report
      .command("progress")
      .description("Count solutions by state")
      .requiredOption("--project <name>", "the project"),
    async ({ db, server }, { project: name }) => {
      const progress = server
        ? await server.call("GET /projects/{name}/progress", { name })
        : reportProgress(db, getProject(db, name));
      const states = SOLUTION_STATES.map((state) => [`  ${state}`, formatNumber(progress.states[state])]);
      const annotations = `${plural(progress.annotations, "annotation")} of real work, ${formatNumber(progress.imported)} of them imported`;
      return {
        json: progress,
        text: [plural(progress.solutions, "solution"), textTable(states), annotations].join("\n"),
      };
    },
  );
}
