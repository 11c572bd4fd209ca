import {
  PRESETS,
  PROTOCOL_TRAITS,
  type PresetName,
  type Protocol,
  type Settings,
  UserError,
} from "@stepmark/core";
import {
  auditLog,
  type Db,
  guidelines,
  imports,
  jobs,
  members,
  projects,
  solutionCounts,
  webhooks,
  workCounts,
  write,
} from "@stepmark/db";
import { eq } from "drizzle-orm";
import { logChange } from "./audit-log.ts";
import { defaultGuidelines } from "./default-guidelines.ts";
import { PRESET_GUIDELINES } from "./preset-guidelines.ts";
import { findProject, getProjectById, type Project } from "./projects.ts";

export function createProject(
  db: Db,
  actor: string,
  name: string,
  chosen?: Protocol,
  preset?: PresetName,
): Project {
  const protocol = chosen ?? (preset ? PRESETS[preset].protocol : "first-error");
  const settings = preset ? presetSettings(preset, protocol) : {};
  // A preset's guidelines would mislead under another protocol.
  const text =
    preset && PRESETS[preset].protocol === protocol ? PRESET_GUIDELINES[preset] : defaultGuidelines(protocol);
  return write(db, () => {
    if (findProject(db, name))
      throw new UserError(
        "name-taken",
        `There is a project called "${name}" already. Choose another name.`,
        409,
      ).about("name");
    const createdAt = Date.now();
    const { id } = db
      .insert(projects)
      .values({ name, protocol, preset, settings, createdAt })
      .returning()
      .get();
    db.insert(guidelines).values({ projectId: id, version: 1, text, createdAt }).run();
    logChange(db, id, actor, "settings", `Created the project, with ${describeStart({ protocol, preset })}.`);
    return getProjectById(db, id);
  });
}

export function describeStart({
  protocol,
  preset,
}: {
  protocol: Protocol;
  preset?: PresetName | null;
}): string {
  return `${preset ? `the ${preset} preset and ` : ""}the ${protocol} protocol`;
}

function presetSettings(preset: PresetName, protocol: Protocol): Partial<Settings> {
  const applies = ([key]: [string, unknown]): boolean =>
    PROTOCOL_TRAITS[protocol].hasRubric || !key.startsWith("everyStep.");
  return Object.fromEntries(Object.entries(PRESETS[preset].settings).filter(applies));
}

/** Takes back a project that was created for an import that stored nothing, unless it has come into use. */
export function discardUnusedProject(db: Db, id: number): void {
  write(db, () => {
    const rows = (
      table: typeof imports | typeof jobs | typeof members | typeof auditLog | typeof webhooks,
    ): number =>
      db.select({ id: table.projectId }).from(table).where(eq(table.projectId, id)).limit(2).all().length;
    // An unused project has the import's job, and the audit log's entry for its creation.
    if (rows(imports) + rows(members) + rows(webhooks) > 0 || rows(jobs) > 1 || rows(auditLog) > 1) return;
    for (const table of [jobs, auditLog, guidelines, solutionCounts, workCounts])
      db.delete(table).where(eq(table.projectId, id)).run();
    db.delete(projects).where(eq(projects.id, id)).run();
  });
}

export function ensureProject(
  db: Db,
  actor: string,
  name: string,
  protocol: Protocol,
): { project: Project; created: boolean } {
  return write(db, () => {
    const found = findProject(db, name);
    return { project: found ?? createProject(db, actor, name, protocol), created: !found };
  });
}
