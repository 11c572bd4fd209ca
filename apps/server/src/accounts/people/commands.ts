import { describeReset, type Invitations, inviteSchema, ROLES, UserError } from "@stepmark/core";
import { type Command, Option } from "commander";
import { defineCommand, type Output, warn } from "../../command-line/command.ts";
import { linkBase } from "../../command-line/link-base.ts";
import { COMMAND_LINE } from "../../store/audit-log.ts";
import { getProject } from "../../store/projects.ts";
import { validate } from "../../validate.ts";
import { invitePeople, resetPerson } from "./invite-people.ts";

function describe({ people, warning }: Invitations): Output {
  if (warning) warn(warning);
  const lines = people.map(({ name, link, oneTime, token, formerRole, resetFor }) =>
    [
      `${name}: ${link}${oneTime ? "" : " (has joined already)"}`,
      ...(formerRole ? [`  Their role has changed: it was ${formerRole}.`] : []),
      ...(resetFor ? [`  ${describeReset(name, resetFor)}`] : []),
      ...(token ? [`  token: ${token}`] : []),
    ].join("\n"),
  );
  return { json: people, text: lines.join("\n") };
}

export function peopleCommands(program: Command): void {
  const user = program.command("user").description("Add people and reset their passwords");

  defineCommand<{ role?: string; project?: string; withToken?: true }, [string[]]>(
    user
      .command("add <names...>")
      .description("Add people, and print a one-time link for each")
      .addOption(
        new Option("--role <role>", "annotator unless given; an admin belongs to every project").choices(
          ROLES,
        ),
      )
      .option("--project <name>", "the project that they join")
      .option("--with-token", "also make each an API token"),
    async (db, { role, project, withToken }, names) => {
      const invitation = validate(inviteSchema, { names, role, withToken }, "A name");
      if (!project && role === "manager")
        throw new UserError("invalid", "A manager runs a project. Name it with --project.");
      if (!project && role !== "admin")
        warn("Without --project they belong to no project, and have nothing to label.");
      return describe(
        await invitePeople(
          db,
          COMMAND_LINE,
          linkBase(db),
          project ? getProject(db, project) : null,
          invitation,
        ),
      );
    },
  );

  defineCommand<unknown, [string]>(
    user
      .command("reset <name>")
      .description("Revoke someone's password, sign-ins and tokens, and print a new link"),
    (db, _, name) => describe(resetPerson(db, COMMAND_LINE, linkBase(db), name, true)),
  );
}
