import { readFileSync } from "node:fs";
import { DAY_MS, joinLinkTermsSchema, UserError } from "@stepmark/core";
import type { Command } from "commander";
import { defineCommand, warn } from "../../command-line/command.ts";
import { linkBase } from "../../command-line/link-base.ts";
import { COMMAND_LINE } from "../../store/audit-log.ts";
import { getProject } from "../../store/projects.ts";
import { validate } from "../../validate.ts";
import { describeJoinLink, revokeJoinLink, setJoinLink } from "./join-links.ts";

interface Flags {
  consent?: string;
  maxPeople: string;
  days: string;
  codes?: string;
  revoke?: true;
}

export function joinLinkCommand(project: Command): void {
  defineCommand<Flags, [string]>(
    project
      .command("join-link <name>")
      .description("Make the link by which a crowd joins, or set its terms afresh")
      .option("--consent <file>", "what people must agree to, in Markdown")
      .option("--max-people <count>", "how many may join", "100")
      .option("--days <count>", "for how long", "14")
      .option("--codes <codes>", "Prolific's completion codes: FINISHED,SCREENED_OUT,NO_CONSENT")
      .option("--revoke", "end the link"),
    (db, flags, name) => {
      const { id } = getProject(db, name);
      if (flags.revoke) {
        revokeJoinLink(db, COMMAND_LINE, id);
        return { json: { revoked: true }, text: "Revoked. Those who have joined stay." };
      }
      if (!flags.consent)
        throw new UserError("invalid", "Give the consent text with --consent FILE, or --revoke.");
      const [finished, screenedOut, noConsent] = flags.codes?.split(",") ?? [];
      const terms = validate(
        joinLinkTermsSchema,
        {
          consent: readFileSync(flags.consent, "utf8"),
          maxPeople: Number(flags.maxPeople),
          expiresAt: Math.round(Date.now() + Number(flags.days) * DAY_MS),
          completionCodes: flags.codes ? { finished, screenedOut, noConsent } : null,
        },
        "An option",
      );
      const link = describeJoinLink(db, linkBase(db), setJoinLink(db, COMMAND_LINE, id, terms));
      if (link.warning) warn(link.warning);
      return { json: link, text: link.url };
    },
  );
}
