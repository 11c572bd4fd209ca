import type { Guidelines, LabellingInfo } from "@stepmark/core";
import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../../lib/api.ts";
import { useApi } from "../../lib/queries.ts";

export interface GuidelinesState {
  current: UseQueryResult<Guidelines>;
  /** The version that the person last read, while there is a newer one. */
  earlier: Guidelines | undefined;
  news: "unread" | "changed" | null;
  markSeen: () => void;
}

export function useGuidelinesVersion(name: string, version: number | undefined): UseQueryResult<Guidelines> {
  const options = { enabled: version !== undefined, staleTime: Number.POSITIVE_INFINITY };
  return useApi("GET /projects/{name}/guidelines", { name, query: { version: version ?? 0 } }, options);
}

/** The guidelines and whether the annotator has read them. Prefetched, so that they open offline. */
export function useGuidelines(
  name: string,
  versions: LabellingInfo["guidelines"] | undefined,
): GuidelinesState {
  const [seenHere, setSeenHere] = useState(0);
  const version = versions?.version;
  const seen = Math.max(seenHere, versions?.seen ?? 0);
  const news = !version || seen >= version ? null : seen === 0 ? "unread" : "changed";
  const current = useGuidelinesVersion(name, version);
  const earlier = useGuidelinesVersion(name, news === "changed" ? seen : undefined).data;
  const markSeen = (): void => {
    if (!version || !news) return;
    setSeenHere(version);
    // If this request fails, the only harm is that the notice shows again.
    call("PUT /projects/{name}/guidelines/seen", { name, body: { version } }).catch(() => {});
  };
  return { current, earlier, news, markSeen };
}
