import { type AssignmentView, type Draft, type Offer, wantsAlternatives } from "@stepmark/core";
import { useEffect, useMemo, useState } from "react";
import type { Initial } from "../../components/editor/editor-state.ts";
import { useOffer } from "../../lib/use-offer.ts";

/** A mistyped rating that is corrected within this time costs no call to the model. */
const DEBOUNCE_MS = 400;

export interface Alternatives {
  /** The assignment, with the model's alternatives at the steps that have had some. */
  task: AssignmentView;
  /** Those alternatives alone, for the draft. */
  offered: Draft["offered"];
  /** The step that the model is asked about, or -1. */
  step: number;
  /** Undefined while it is on its way. */
  offer: Offer | undefined;
  retry: () => void;
}

/** Asks the model for other ways to write the first error. Nothing waits for its answer. */
export function useAlternatives(
  assignment: AssignmentView,
  firstError: number,
  hasModel: boolean,
  initial: Initial | undefined,
): Alternatives {
  const { id, stage, steps } = assignment;
  // Starts from the draft's alternatives, so that the cursor can be on one at once, even while offline.
  const [known, setKnown] = useState(() =>
    steps.map((_, at) => initial?.offered?.[at] ?? initial?.steps[at]?.alternatives?.map(({ text }) => text)),
  );
  // What was offered can still be read after the project has stopped using a model.
  const asks = hasModel || known[firstError] !== undefined;
  const wrong = steps[firstError];
  const step = asks && stage === "work" && wrong && wantsAlternatives(wrong) ? firstError : -1;
  const [debounced, setDebounced] = useState(step);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(step), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [step]);
  const enabled = step >= 0 && step === debounced;
  const { offer, retry } = useOffer("POST /assignments/{id}/alternatives", { id, body: { step } }, enabled);

  if (offer?.texts.length && known[step] !== offer.texts) setKnown(known.with(step, offer.texts));
  const task = useMemo(() => {
    if (!known.some(Boolean)) return assignment;
    const offered = steps.map((each, at) => (known[at] ? { alternatives: known[at], ...each } : each));
    return { ...assignment, steps: offered };
  }, [assignment, steps, known]);
  const entries = known.flatMap((texts, at) => (texts && !steps[at]?.alternatives ? [[at, texts]] : []));
  return { task, offered: entries.length > 0 ? Object.fromEntries(entries) : undefined, step, offer, retry };
}
