import type { Job, Me } from "@stepmark/core";
import {
  QueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useEffect } from "react";
import { ApiError, type ApiInput, type ApiOutput, call, type RouteKey } from "./api.ts";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server may be on localhost, so `navigator.onLine` must not pause requests.
    queries: {
      networkMode: "always",
      retry: (count, error) => error instanceof ApiError && error.retryable && count < 2,
    },
    mutations: { networkMode: "always" },
  },
});

/** Reads a route. Its cache key is `[key, input]`. */
export function useApi<K extends RouteKey>(
  key: K,
  input: ApiInput<K>,
  options?: Omit<UseQueryOptions<ApiOutput<K>>, "queryKey" | "queryFn">,
): UseQueryResult<ApiOutput<K>> {
  return useQuery({
    queryKey: [key, input],
    queryFn: ({ signal }) => call(key, input, { signal }),
    ...options,
  });
}

/** A mutation through a route. On success it refetches the queries on screen. */
export function useAction<K extends RouteKey>(
  key: K,
  onDone?: (output: ApiOutput<K>, input: ApiInput<K>) => unknown,
): UseMutationResult<ApiOutput<K>, Error, ApiInput<K>> {
  return useMutation({
    mutationFn: (input: ApiInput<K>) => call(key, input),
    onSuccess: async (output, input) => {
      await onDone?.(output, input);
      await queryClient.invalidateQueries();
    },
  });
}

/** Polls a job until it ends, then refetches the queries on screen. */
export function useJob<Result>(started: Job | undefined): Job<Result> | undefined {
  const { data } = useApi(
    "GET /jobs/{id}",
    { id: started?.id ?? "", query: { wait: 0.4 } },
    {
      enabled: started !== undefined,
      refetchInterval: ({ state }) => state.data?.state === "running" && 50,
      refetchIntervalInBackground: true,
    },
  );
  const endedId = data && data.state !== "running" ? data.id : null;
  useEffect(() => {
    if (endedId)
      void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "GET /jobs/{id}" });
  }, [endedId]);
  return (data ?? started) as Job<Result> | undefined;
}

/** The signed-in user, loaded by `SignInGate`, which wraps every page but the welcome page. */
export function useMe(): Me {
  const { data } = useApi("GET /me", {}, { staleTime: 60_000 });
  if (!data) throw new Error("useMe was called outside the sign-in gate.");
  return data;
}

export function setMe(me: Me): void {
  queryClient.setQueryData(["GET /me", {}], me);
}
