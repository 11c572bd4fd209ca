import {
  buildsPaths,
  DEFAULT_SETTINGS,
  type Json,
  type SettingKey,
  type Settings,
  UserError,
  VERDICT_SETTINGS,
} from "@stepmark/core";
import { type Db, projects, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { getModel } from "../llm/models.ts";
import { rerunGoldTest } from "../quality/pausing/gold-test.ts";
import { updateAcceptedPasses } from "../quality/screening/accepted-passes.ts";
import { reviewStuckTies } from "../queue/leases.ts";
import { requestChangesToStarted } from "../queue/request-changes.ts";
import { logChange } from "../store/audit-log.ts";
import { listMembers } from "../store/members.ts";
import { getProjectById, type Project } from "../store/projects.ts";
import { getScorer } from "../store/scores.ts";
import { resolveAcceptFrom } from "./accept-from.ts";

/** The settings that `decideSolution` reads. */
const DECIDING: SettingKey[] = [
  "overlap",
  "auditShare",
  "maxOverlap",
  "secondLook",
  "agreement.solution",
  "consensus",
  "confidence",
];

/** `maxOverlap` follows an overlap that is raised past it, and may not be set under it. */
function withChanges(before: Settings, changes: Partial<Settings>): Settings {
  const after = { ...before, ...changes };
  const { overlap, maxOverlap } = after;
  if (maxOverlap >= overlap) return after;
  if (changes.maxOverlap === undefined) return { ...after, maxOverlap: overlap };
  throw new UserError(
    "invalid",
    `The most annotations a solution (maxOverlap) must be at least the overlap, which is ${overlap}.`,
  ).about("maxOverlap");
}

export function changeSettings(
  db: Db,
  actor: string,
  projectId: number,
  changes: Partial<Settings>,
): Project {
  return write(db, () => {
    const before = getProjectById(db, projectId).settings;
    const after = withChanges(before, changes);
    const differing = (other: Settings): SettingKey[] =>
      (Object.keys(after) as SettingKey[]).filter(
        (key) => JSON.stringify(after[key]) !== JSON.stringify(other[key]),
      );
    const pick = (from: Settings, keys: SettingKey[]): Record<string, Json> =>
      Object.fromEntries(keys.map((key) => [key, from[key]]));

    const changed = differing(before);
    if (changed.includes("model") && after.model) after.model = getModel(db, after.model).name;
    if (changed.includes("screening.acceptFrom"))
      after["screening.acceptFrom"] = resolveAcceptFrom(db, projectId, after["screening.acceptFrom"]);
    if (changed.includes("suggestions.scorer") && after["suggestions.scorer"])
      getScorer(db, projectId, after["suggestions.scorer"]);
    if (changed.length > 0) {
      db.update(projects)
        .set({ settings: pick(after, differing(DEFAULT_SETTINGS)) })
        .where(eq(projects.id, projectId))
        .run();
      const summary = changed
        .map((key) => `${key} from ${JSON.stringify(before[key])} to ${JSON.stringify(after[key])}`)
        .join(", ");
      logChange(db, projectId, actor, "settings", `Changed ${summary}.`, {
        before: pick(before, changed),
        after: pick(after, changed),
      });
    }
    if (changed.includes("screening.acceptFrom")) updateAcceptedPasses(db, getProjectById(db, projectId));
    if (changed.includes("maxTasksPerPerson")) reviewStuckTies(db, projectId);
    if (changed.includes("screening.passMark")) {
      // Like a regrade, this pauses nobody.
      const project = getProjectById(db, projectId);
      for (const member of listMembers(db, projectId)) rerunGoldTest(db, project, member);
    }
    if (changed.some((key) => DECIDING.includes(key))) {
      // The pool asks for no annotations, so how many are wanted does not bear on it. Under `branching` it
      // holds the paths, from which their problems' states are recomputed.
      const bearsOnPool =
        changed.includes("agreement.solution") ||
        changed.includes("consensus") ||
        buildsPaths(getProjectById(db, projectId).protocol);
      const dropSettings: string[] = VERDICT_SETTINGS.filter((key) => changed.includes(key));
      if (changed.includes("consensus")) dropSettings.push("weighed");
      // An untouched solution is simply open, under any settings.
      requestChangesToStarted(db, projectId, bearsOnPool ? "started" : "started-outside-pool", {
        dropSettings,
      });
    }
    return getProjectById(db, projectId);
  });
}
