import { plural } from "@stepmark/core";
import type { Tone } from "../../components/badge.tsx";
import type { LabellingState } from "./labelling-state.ts";

export interface Saving {
  tone: Tone;
  words: string;
}

interface Facts extends Pick<LabellingState, "queued" | "transientError"> {
  /** Ratings that the server lacks: a `draft` is about to be sent, and `local` ones go only with the submit. */
  unsent: "draft" | "local" | null;
  /** Whether every write to the browser's storage has succeeded. */
  durable: boolean;
}

/** The save status for the header. "Saved" means that the server has all the work. */
export function describeSaving({ queued, transientError, unsent, durable }: Facts): Saving {
  const refused = queued.filter((entry) => entry.refusal).length;
  const waiting = queued.length - refused;
  const atRisk = !durable && (queued.length > 0 || unsent !== null);
  if (atRisk && (transientError || refused || unsent === "local")) {
    return { tone: "bad", words: "Not saved: keep this tab open" };
  }
  if (refused) return { tone: "bad", words: `${plural(refused, "submit")} refused` };
  if (transientError) {
    const cause =
      transientError.status === 0 ? "Offline" : transientError.status === 401 ? "Signed out" : "Server error";
    const kept = waiting ? plural(waiting, "submit") : unsent && "ratings";
    return { tone: "warn", words: kept ? `${cause}: ${kept} kept in this browser` : `${cause}: all saved` };
  }
  if (waiting || unsent === "draft") return { tone: "plain", words: "Saving…" };
  return unsent ? { tone: "plain", words: "Kept in this browser" } : { tone: "good", words: "Saved" };
}
