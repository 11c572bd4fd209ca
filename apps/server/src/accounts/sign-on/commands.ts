import type { Command } from "commander";
import { defineCommand } from "../../command-line/command.ts";
import { COMMAND_LINE } from "../../store/audit-log.ts";
import { setSignOnRequired } from "./require-sign-on.ts";

export function signOnCommands(program: Command): void {
  const signOn = program.command("sign-on").description("Require single sign-on, or allow passwords again");
  for (const [name, description, text] of [
    ["require", "Refuse passwords", "Passwords are refused while the server has a sign-on provider."],
    ["optional", "Allow passwords again, as when the provider is down", "Passwords are allowed."],
  ] as const) {
    defineCommand(signOn.command(name).description(description), (db) => {
      const required = name === "require";
      setSignOnRequired(db, COMMAND_LINE, required);
      return { json: { required }, text };
    });
  }
}
