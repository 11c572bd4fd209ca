import type { Protocol } from "./vocabulary.ts";

/** All that differs by protocol. Code asks this table, and never compares a protocol's name. */
export interface ProtocolTraits {
  title: string;
  /** For the admin who chooses one. */
  purpose: string;
  /** For the reader of a dataset card. */
  method: string;
  /** Rating ends at the first negative step, which is the verdict. Otherwise the verdict is all the wrong steps. */
  stopsAtError: boolean;
  /** The `everyStep.*` settings apply: a rubric, severities, issue tags, an outcome, links and step tags. */
  hasRubric: boolean;
  /** A problem with no solution is a task, from which annotators build a path. A given solution is rated as usual. */
  buildsPaths: boolean;
}

export const PROTOCOL_TRAITS: Record<Protocol, ProtocolTraits> = {
  "first-error": {
    title: "First error",
    purpose: "Annotators stop at the first wrong step.",
    method:
      "Annotators rate the steps in order and stop at the first negative one. Later steps are unrated, not wrong.",
    stopsAtError: true,
    hasRubric: false,
    buildsPaths: false,
  },
  "every-step": {
    title: "Every step",
    purpose: "Annotators rate every step, as traces and rubrics need.",
    method: "Annotators rate every step. A trace's system, user and tool messages take no rating.",
    stopsAtError: false,
    hasRubric: true,
    buildsPaths: false,
  },
  branching: {
    title: "Branching",
    purpose: "Annotators build a solution from a model's candidate steps.",
    method:
      "Annotators rate several candidates at each step, and go on from one that is right or from a step of their own.",
    stopsAtError: true,
    hasRubric: false,
    buildsPaths: true,
  },
};

export function stopsAtError(protocol: Protocol): boolean {
  return PROTOCOL_TRAITS[protocol].stopsAtError;
}

export function buildsPaths(protocol: Protocol): boolean {
  return PROTOCOL_TRAITS[protocol].buildsPaths;
}

/** Whether a task is a problem to build a path from, and not a solution to rate. */
export function isPathTask({ steps }: { steps: readonly unknown[] }): boolean {
  return steps.length === 0;
}
