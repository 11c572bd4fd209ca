import { plural } from "@stepmark/core";
import type { Tone } from "../../components/badge.tsx";
import type { DeskState } from "./labelling-state.ts";

export interface Saving {
  tone: Tone;
  words: string;
}

interface Facts extends Pick<DeskState, "queued" | "trouble"> {
  /** Ratings on screen that the server has not had: a `draft` is on its way, and `local` ones wait for the submit. */
  unsent: "draft" | "local" | null;
  /** Whether the browser's storage has taken everything. */
  durable: boolean;
}

/** Where the person's work is. "Saved" means that the server has all of it. */
export function describeSaving({ queued, trouble, unsent, durable }: Facts): Saving {
  const refused = queued.filter((entry) => entry.refusal).length;
  const waiting = queued.length - refused;
  const atRisk = !durable && (queued.length > 0 || unsent !== null);
  if (atRisk && (trouble || refused || unsent === "local")) {
    return { tone: "bad", words: "Not saved: keep this tab open" };
  }
  if (refused) return { tone: "bad", words: `${plural(refused, "submit")} refused` };
  if (trouble) {
    const cause = trouble.status === 0 ? "Offline" : trouble.status === 401 ? "Signed out" : "Server error";
    const kept = waiting ? plural(waiting, "submit") : unsent && "ratings";
    return { tone: "warn", words: kept ? `${cause}: ${kept} kept in this browser` : `${cause}: all saved` };
  }
  if (waiting || unsent === "draft") return { tone: "plain", words: "Saving…" };
  return unsent ? { tone: "plain", words: "Kept in this browser" } : { tone: "good", words: "Saved" };
}
