import type { SolutionRow } from "@stepmark/core";
import { useInfiniteQuery, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { type ApiInput, call } from "../../lib/api.ts";
import type { Filters } from "./filters.ts";

const PAGE_SIZE = 50;

export type ApiFilter = ApiInput<"POST /projects/{name}/solution-changes">["body"]["filter"];

interface Matches {
  rows: SolutionRow[];
  /** Where the next page begins. Null if this is the last, or is still being filled. */
  next: number | null;
  searching: boolean;
  error: Error | null;
  retry: () => void;
}

/** A page of matches. Each request searches only briefly, so this repeats it until the page is full. */
export function useMatches(name: string, filters: Filters, start = 0): Matches {
  const query = useInfiniteQuery({
    queryKey: ["solutions", name, filters, start],
    initialPageParam: { after: start, limit: PAGE_SIZE },
    queryFn: ({ pageParam, signal }) =>
      call(
        "GET /projects/{name}/solutions",
        { name, query: { ...(filters as ApiFilter), ...pageParam } },
        { signal },
      ),
    getNextPageParam: ({ solutions, next }, _, { limit }) =>
      next === null || solutions.length >= limit ? null : { after: next, limit: limit - solutions.length },
    refetchOnWindowFocus: false,
  });
  const { data, error, hasNextPage, isFetching, fetchNextPage } = query;
  useEffect(() => {
    if (data && hasNextPage && !isFetching && !error) void fetchNextPage();
  }, [data, hasNextPage, isFetching, error, fetchNextPage]);
  const searching = !error && (!data || hasNextPage);
  return {
    rows: data?.pages.flatMap((page) => page.solutions) ?? [],
    next: searching ? null : (data?.pages.at(-1)?.next ?? null),
    searching,
    error,
    retry: () => void query.refetch(),
  };
}

/** How many match in all, once they have been counted. */
export function useMatchCount(name: string, filters: Filters, enabled: boolean): number | undefined {
  return useQuery({
    queryKey: ["solution-count", name, filters],
    enabled,
    refetchOnWindowFocus: false,
    queryFn: async ({ signal }) => {
      let total = 0;
      for (let after: number | null = 0; after !== null; ) {
        const query: ApiFilter & { after: number } = { ...(filters as ApiFilter), after };
        const { count, next } = await call(
          "GET /projects/{name}/solution-count",
          { name, query },
          { signal },
        );
        total += count;
        after = next;
      }
      return total;
    },
  }).data;
}
