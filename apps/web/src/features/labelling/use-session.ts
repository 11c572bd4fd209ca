import { useEffect, useState, useSyncExternalStore } from "react";
import { useApi, useMe } from "../../lib/queries.ts";
import type { Source } from "./claim-result.ts";
import { outboxOf } from "./outbox-of.ts";
import { Session, type View } from "./session.ts";

export function useSession(project: string, source: Source): [Session, View] {
  const { name } = useMe();
  const [session] = useState(() => new Session(outboxOf(name), project, source));
  const view = useSyncExternalStore(session.subscribe, () => session.view);
  useEffect(() => session.start(), [session]);

  // Signing in again sets the person anew, which is the cue to send what has waited.
  const { dataUpdatedAt } = useApi("GET /me", {}, { staleTime: 60_000 });
  useEffect(() => {
    if (dataUpdatedAt && session.view.transientError?.status === 401) session.refresh();
  }, [session, dataUpdatedAt]);

  const atRisk = !session.store.durable && view.saving.words !== "Saved";
  useEffect(() => {
    if (!atRisk) return;
    const ask = (event: Event): void => event.preventDefault();
    window.addEventListener("beforeunload", ask);
    return () => window.removeEventListener("beforeunload", ask);
  }, [atRisk]);

  // A font is fetched when a formula first needs it, by when the network may be gone.
  const hasTask = view.claimedTasks.length > 0;
  useEffect(() => {
    if (!hasTask) return;
    for (const font of document.fonts) if (font.family.includes("KaTeX")) font.load().catch(() => {});
  }, [hasTask]);

  return [session, view];
}
