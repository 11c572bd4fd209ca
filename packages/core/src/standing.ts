import type { AnnotationRecord } from "./records.ts";
import type { Standing } from "./vocabulary.ts";

/** An annotation's standing, where work that a relabel replaced does not pass for counted. */
export function standingOf({ standing, superseded }: AnnotationRecord): Standing | "replaced" {
  return standing === "counted" && superseded ? "replaced" : standing;
}
