import { readFileSync } from "node:fs";
import { REWARD_STYLES, type RewardStyle } from "@stepmark/core";
import type { Command } from "commander";
import { Option } from "commander";
import { defineCommand, warn } from "../command-line/command.ts";
import { textTable } from "../command-line/text-table.ts";
import { isLoopback } from "../http/public-address.ts";
import { addModel, getModel, listModels, removeModel } from "../llm/models.ts";
import { getPrompt, setPrompt } from "../llm/prompts.ts";
import { COMMAND_LINE } from "../store/audit-log.ts";
import { getProject } from "../store/projects.ts";
import { setModelAllowed } from "./allow-model.ts";
import { testModel } from "./test-model.ts";

export function modelCommands(program: Command): void {
  const model = program.command("model").description("Connect OpenAI-compatible servers, and edit prompts");

  defineCommand<
    { url: string; model: string; keyEnv?: string; reward?: RewardStyle; extraBody?: string },
    [string]
  >(
    model
      .command("add <name>")
      .description("Connect a model, in place of any of that name")
      .requiredOption("--url <base>", "such as http://127.0.0.1:8000/v1")
      .requiredOption("--model <model>", "the server's name for it")
      .option("--key-env <variable>", "the environment variable that holds the key")
      .addOption(
        new Option("--reward <style>", "it is a reward model, asked in this way").choices(REWARD_STYLES),
      )
      .option("--extra-body <json>", "fields to add to every request. It is stored, so put no key in it"),
    (db, options, name) => {
      const added = addModel(db, COMMAND_LINE, { ...options, name });
      if (added.keyEnv && !process.env[added.keyEnv])
        warn(
          "The key's variable is not set here. Set it for the command or the server that makes the calls.",
        );
      const { protocol, hostname } = new URL(added.url);
      if (added.keyEnv && protocol === "http:" && !isLoopback(hostname))
        warn("The key will cross the network unencrypted. Use an https URL if the server has one.");
      return { json: added, text: `Connected ${added.name}: ${added.model} at ${added.url}.` };
    },
  );

  defineCommand(model.command("list").description("List the connected models"), (db) => {
    const all = listModels(db);
    const rows = all.map((each) => [
      each.name,
      each.model,
      each.url,
      each.keyEnv ?? "none",
      each.reward ?? "chat",
    ]);
    const table = textTable([["Name", "Model", "URL", "Key's variable", "Kind"], ...rows]);
    return { json: all, text: all.length > 0 ? table : "No model is connected. See `stepmark model add`." };
  });

  defineCommand<unknown, [string]>(
    model
      .command("test <name>")
      .description("Make one cheap call, and say what the server supports and what is wrong"),
    async (db, _, name) => {
      const result = await testModel(getModel(db, name));
      if (!result.ok) process.exitCode = 1;
      return {
        json: result,
        text: [
          result.ok ? `${name} works.` : `${name} does not work.`,
          ...result.findings,
          ...result.faults,
        ].join("\n"),
      };
    },
  );

  defineCommand<unknown, [string]>(
    model.command("remove <name>").description("Forget a model. What it produced stays"),
    (db, _, name) => {
      const removed = removeModel(db, COMMAND_LINE, name);
      return { json: removed, text: `Removed ${removed.name}.` };
    },
  );

  for (const [verb, description] of [
    ["allow", "Let a project's managers use a model"],
    ["disallow", "Take that back, and end the project's use of it"],
  ] as const) {
    defineCommand<{ project: string }, [string]>(
      model.command(`${verb} <name>`).description(description).requiredOption("--project <name>"),
      (db, { project }, name) => {
        const allowed = verb === "allow";
        setModelAllowed(db, COMMAND_LINE, getProject(db, project).id, name, allowed);
        return {
          json: { allowed },
          text: `The managers of ${project} may ${allowed ? "" : "not "}use ${name}.`,
        };
      },
    );
  }

  defineCommand<{ project: string; from?: string; reset?: true }, [string]>(
    model
      .command("prompt <name>")
      .description("Print or change the prompt of a kind of run, or the labelling screen's: step")
      .requiredOption("--project <name>")
      .option("--from <file>", "use this file's text")
      .option("--reset", "bring the default back"),
    (db, { project, from, reset }, name) => {
      const { id } = getProject(db, project);
      if (from || reset) setPrompt(db, id, COMMAND_LINE, name, from ? readFileSync(from, "utf8") : null);
      const prompt = getPrompt(db, id, name);
      return { json: prompt, text: prompt.text };
    },
  );
}
