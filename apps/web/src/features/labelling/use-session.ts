import { useEffect, useState, useSyncExternalStore } from "react";
import { useApi, useMe } from "../../lib/queries.ts";
import type { Source } from "./claim-result.ts";
import { outboxOf } from "./outbox-of.ts";
import { Session, type View } from "./session.ts";

/** The session that last ran for each person, project and source. */
const lastSessions = new Map<string, Session>();

export function useSession(project: string, source: Source): [Session, View] {
  const { name } = useMe();
  const key = `${name}/${project.toLowerCase()}/${source}`;
  const [session] = useState(() => new Session(outboxOf(name), project, source, lastSessions.get(key)));
  const view = useSyncExternalStore(session.subscribe, () => session.view);
  useEffect(() => {
    lastSessions.set(key, session);
    return session.start();
  }, [key, session]);

  // Signing in again updates this query, which is the signal to send the waiting submits.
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

  // Preload KaTeX's fonts: the browser fetches each on first use, when the network may be down.
  const hasTask = view.claimedTasks.length > 0;
  useEffect(() => {
    if (!hasTask) return;
    for (const font of document.fonts) if (font.family.includes("KaTeX")) font.load().catch(() => {});
  }, [hasTask]);

  return [session, view];
}
