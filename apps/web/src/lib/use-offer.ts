import type { NextSteps, Offer } from "@stepmark/core";
import { useCallback } from "react";
import type { ApiInput } from "./api.ts";
import { useApi } from "./queries.ts";

type OfferRoute = "POST /assignments/{id}/alternatives" | "POST /assignments/{id}/candidates";
type Offered = Offer & Partial<NextSteps>;

const UNREACHED: Offer = { texts: [], failure: "failed" };

export const OFFER_FAILURES: Record<NonNullable<Offer["failure"]>, string> = {
  "no-model": "This project has no model connected.",
  failed: "The model did not answer.",
  spent: "The model has been asked as often as one task allows.",
};

/** Steps offered by the model, undefined while loading. Only `retry` asks again, since calls cost money. */
export function useOffer<K extends OfferRoute>(
  route: K,
  input: ApiInput<K>,
  enabled: boolean,
): { offer: Offered | undefined; retry: () => void } {
  const { data, error, isFetching, refetch } = useApi(route, input, {
    enabled,
    staleTime: Number.POSITIVE_INFINITY,
    retry: false,
    refetchOnWindowFocus: false,
  });
  const retry = useCallback(() => void refetch(), [refetch]);
  return { offer: isFetching ? undefined : error ? UNREACHED : (data as Offered | undefined), retry };
}
