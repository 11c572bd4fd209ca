import type { ImportOptions } from "@stepmark/core";
import { GOLD_USE_NAMES } from "../../lib/names.ts";

export const TARGETS: Record<ImportOptions["as"], string> = {
  tasks: "Tasks to label",
  pool: "The pool: stored, not queued",
  ...GOLD_USE_NAMES,
};
