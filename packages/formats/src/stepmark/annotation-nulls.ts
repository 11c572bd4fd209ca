import type { Json, JsonObject } from "@stepmark/core";
import { dropNulls } from "../json/drop-nulls.ts";
import { isObject } from "../json/parse-json.ts";
import { omit } from "../readers/fields.ts";

/** An annotation without the nulls that stand for absent keys. */
export function dropAnnotationNulls(value: Json): Json {
  if (!isObject(value)) return value;
  const annotation = dropNulls(omit(value, ["source"]), ["rating"]) as JsonObject;
  const { source = null, steps } = value;
  // Another format's source holds that file's own nulls.
  if (!isObject(source) || source.format !== "prm800k") return { ...annotation, source };

  const kept = dropNulls(source, ["own", "chosen"]) as JsonObject;
  for (const [index, layout] of Object.entries(isObject(kept.steps) ? kept.steps : {})) {
    const label = Array.isArray(steps) ? steps[Number(index)] : null;
    // A null `own` says that the step is not among the completions, which cannot be so of a rated step.
    if (isObject(layout) && layout.own === null && isObject(label) && label.rating !== null)
      delete layout.own;
  }
  return { ...annotation, source: kept };
}
