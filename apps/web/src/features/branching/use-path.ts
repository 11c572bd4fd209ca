import { MAX_PATH_STEPS, type Offer, pathOf, plural, type StepLabel, waysToContinue } from "@stepmark/core";
import { useState } from "react";
import type { Work } from "../../components/editor/cursor.ts";
import type { Initial } from "../../components/editor/editor-state.ts";
import { OFFER_FAILURES, useOffer } from "../../lib/use-offer.ts";
import { asWork, goOn, type Path, startPath, stepBack, withCandidates } from "./path-state.ts";

export interface PathBuilder {
  path: Path;
  /** The open step, with the candidates that are on screen. */
  shown: StepLabel;
  /** The final answer that the last step states, while the path may end there. */
  answer: string | null;
  /** What is going on, or what to do next. */
  status: string;
  /** Whether the server has yet to say what comes next. */
  waiting: boolean;
  writing: boolean;
  mayWrite: boolean;
  setWriting: (writing: boolean) => void;
  /** Null where the model cannot be asked for more. */
  ask: (() => void) | null;
  change: (path: Path, undoable?: boolean) => void;
  takeWritten: () => void;
  undo: () => void;
}

/** A path as it is built, with the model's candidates for its next step. */
export function usePath(
  id: string,
  initial: Initial | undefined,
  onChange: (work: Work) => void,
): PathBuilder {
  const [path, setPath] = useState(() => startPath(initial));
  const [past, setPast] = useState<Path[]>([]);
  const [writing, setWriting] = useState(false);
  const [goesPast, setGoesPast] = useState<Path["taken"] | null>(null);
  const { taken, open } = path;
  const full = taken.length >= MAX_PATH_STEPS;
  const body = { path: pathOf(taken), goOn: goesPast === taken };
  const { offer, retry } = useOffer("POST /assignments/{id}/candidates", { id, body }, !open.alternatives);

  // Hold back candidates that arrive while a step is being written, or they would have to be rated first.
  const shown = writing || full ? open : withCandidates(open, offer?.texts ?? []);
  const answer = shown.alternatives || writing ? null : (offer?.answer ?? null);
  const show = (next: Path): void => {
    setPath(next);
    onChange(asWork(next));
  };
  const change = (next: Path, undoable = true): void => {
    if (undoable && (next.open !== open || next.taken !== taken)) setPast([...past, path]);
    if (next.taken !== taken) setWriting(false);
    show(next);
  };
  const failed = offer?.failure === "failed" && !shown.alternatives;
  return {
    path,
    shown,
    answer,
    status:
      full && answer === null ? "A path can be no longer. Undo, or give up." : statusOf(shown, offer, answer),
    waiting: !offer && !shown.alternatives,
    writing,
    mayWrite: !full && waysToContinue(shown).write,
    setWriting,
    ask: failed ? retry : answer !== null && !body.goOn && !full ? () => setGoesPast(taken) : null,
    change,
    takeWritten() {
      change(goOn(path, "written"));
      setWriting(false);
    },
    undo() {
      // A reload empties the undo history, but the path can still be undone step by step.
      show(past.at(-1) ?? stepBack(path));
      setPast(past.slice(0, -1));
      setWriting(false);
    },
  };
}

function statusOf(shown: StepLabel, offer: Offer | undefined, answer: string | null): string {
  if (answer !== null) return "The last step states a final answer.";
  if (!shown.alternatives) {
    if (!offer) return "Asking the model for candidates. You can write the step without waiting.";
    return offer.failure ? `${OFFER_FAILURES[offer.failure]} Write the step yourself.` : "Write the step.";
  }
  const left = shown.alternatives.filter(({ rating }) => rating === null).length;
  if (left > 0) return `${plural(left, "candidate")} left to rate.`;
  const { candidates, write } = waysToContinue(shown);
  if (!write) return "Go on from a positive candidate.";
  return `None is positive. Write the step yourself${candidates.length > 0 ? ", or go on from a neutral one" : ""}.`;
}
