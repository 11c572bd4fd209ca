/** What a `stepmark` record must say, beside its annotations, to be as fit or unfit for training in another project. */

import {
  type AnnotationRecord,
  buildsPaths,
  type CarriedRules,
  DEFAULT_SETTINGS,
  type Settings,
  type SolutionRecord,
  VERDICT_SETTINGS,
  type VerdictSettings,
} from "@stepmark/core";
import type { Solution } from "@stepmark/db";
import { decideSolution, PILOT_OVERLAP, type SolutionFacts, weigh } from "@stepmark/quality";
import { hasVerdict } from "../store/annotations.ts";
import type { Project } from "../store/projects.ts";

type Carried = Pick<SolutionRecord, "placement" | "labelledUnder">;

export function carriedState(
  project: Project,
  solution: Solution,
  { steps, annotations }: SolutionRecord,
  facts: SolutionFacts | null,
): Carried {
  const current = annotations.filter((each) => each.kind !== "model" && !each.superseded);
  const placement = placementOf(solution, current);
  const impliedProtocol = steps?.some((step) => step.role) ? "every-step" : "first-error";
  const labelledUnder = {
    ...(project.protocol !== impliedProtocol && { protocol: project.protocol }),
    ...(facts && placement !== "withdrawn" && settingsThatMatter(project, facts, placement)),
    ...(facts && placement !== "withdrawn" && weighingThatMatters(facts)),
  };
  return {
    // Each is omitted where an import would infer the same.
    ...(placement !== (current.length > 0 ? "pool" : "queue") && { placement }),
    ...(Object.keys(labelledUnder).length > 0 && { labelledUnder }),
  };
}

/** An import of tasks makes no gold and starts no pilot. In the pool, gold that people had labelled would be trained on. */
function placementOf({ placement }: Solution, current: AnnotationRecord[]): "pool" | "queue" | "withdrawn" {
  if (placement === "pilot") return "queue";
  if (placement !== "gold") return placement;
  return current.some(({ kind }) => kind === "work" || kind === "review") ? "withdrawn" : "pool";
}

/** Nothing, if the solution is finished or unfinished alike under the default settings and under the project's. */
function settingsThatMatter(
  project: Project,
  facts: SolutionFacts,
  placement: "pool" | "queue",
): VerdictSettings {
  const pilot = {
    overlap: PILOT_OVERLAP,
    secondLook: facts.settings.secondLook && buildsPaths(project.protocol),
  };
  const applied = { ...facts.settings, ...(facts.placement === "pilot" && pilot) };
  const others = [DEFAULT_SETTINGS, project.settings];
  const differing = VERDICT_SETTINGS.filter((key) => others.some((other) => other[key] !== applied[key]));
  const isDone = (settings: Settings): boolean =>
    decideSolution({ ...facts, settings, placement, someoneElseCan: () => false }).state === "done";
  if (differing.length === 0 || others.every((other) => isDone(other) === isDone(applied))) return {};
  return Object.fromEntries(differing.map((key) => [key, applied[key]]));
}

/** Weights rest on gold and on other solutions, so their result travels in their place, unless everyone agreed anyway. */
function weighingThatMatters(facts: SolutionFacts): CarriedRules {
  if (facts.review) return {};
  const votes = facts.work.filter((each) => !each.held).filter(hasVerdict);
  const leader = votes.length > 0 ? weigh(facts, votes) : undefined;
  const matters = leader !== undefined && (facts.settings.confidence > 0 || decideSolution(facts).disagreed);
  return {
    ...(matters && { weighed: { votes: votes.length, leader } }),
    ...(facts.reviewAsked && { reviewAsked: true }),
  };
}
