import { type ModelPrompt, PROMPT_NAMES, UserError } from "@stepmark/core";
import { type Db, prompts, write } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import { logChange } from "../store/audit-log.ts";
import { assertNotStale } from "../store/stale-write.ts";
import { validate } from "../validate.ts";
import { DEFAULT_PROMPTS } from "./default-prompts.ts";

/** Two letters or more, so that LaTeX such as \frac{{x}}{2} stays text. */
const PLACEHOLDER = /\{\{\s*([a-z_]{2,})\s*\}\}/g;

export function getPrompt(db: Db, projectId: number, given: string): ModelPrompt {
  const name = validate(z.enum(PROMPT_NAMES), given, "The prompt's name");
  const edited = db
    .select({ text: prompts.text })
    .from(prompts)
    .where(and(eq(prompts.projectId, projectId), eq(prompts.name, name)))
    .get();
  return { name, ...DEFAULT_PROMPTS[name], ...edited, edited: edited !== undefined };
}

export function listPrompts(db: Db, projectId: number): ModelPrompt[] {
  return PROMPT_NAMES.map((name) => getPrompt(db, projectId, name));
}

/** Null brings the default back. */
export function setPrompt(
  db: Db,
  projectId: number,
  actor: string,
  given: string,
  text: string | null,
  basedOn?: string,
): void {
  const before = getPrompt(db, projectId, given);
  const { name } = before;
  assertNotStale(
    basedOn,
    before.text,
    `Someone else has changed this prompt since you opened it.\n${before.text}`,
  );
  const isDefault = text === null || text.trim() === DEFAULT_PROMPTS[name].text;
  if (!isDefault) checkPlaceholders(before, text);
  write(db, () => {
    db.delete(prompts)
      .where(and(eq(prompts.projectId, projectId), eq(prompts.name, name)))
      .run();
    if (!isDefault) db.insert(prompts).values({ projectId, name, text: text.trim() }).run();
    logChange(db, projectId, actor, "settings", `${isDefault ? "Reset" : "Edited"} the ${name} prompt.`, {
      before: before.text,
      after: getPrompt(db, projectId, name).text,
    });
  });
}

function checkPlaceholders({ name, required, optional }: ModelPrompt, text: string): void {
  const used = Array.from(text.matchAll(PLACEHOLDER), ([, placeholder = ""]) => placeholder);
  const known = [...required, ...optional];
  const stray = used.find((each) => !known.includes(each));
  if (stray) {
    const choices = known.map((each) => `{{${each}}}`).join(", ");
    throw new UserError(
      "invalid",
      `The ${name} prompt cannot use {{${stray}}}. It may use ${choices}.`,
    ).about("text");
  }
  const missing = required.find((each) => !used.includes(each));
  if (missing) throw new UserError("invalid", `The ${name} prompt must hold {{${missing}}}.`).about("text");
}

/** In one pass, so that a placeholder within a problem's own text stays as it is. */
export function fillPrompt(template: string, values: Record<string, string>): string {
  return template.replace(PLACEHOLDER, (whole, name: string) => values[name] ?? whole);
}
