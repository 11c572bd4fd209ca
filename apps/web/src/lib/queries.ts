import type { Job, Me } from "@stepmark/core";
import {
  hashKey,
  QueryClient,
  type UseMutationOptions,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
  useMutation,
  useQuery,
} from "@tanstack/react-query";
import { useParams } from "@tanstack/react-router";
import { useEffect, useRef } from "react";
import { ApiError, type ApiInput, type ApiOutput, call, type RouteKey } from "./api.ts";
import { followJob, forgetJob, showOnPage } from "./followed-jobs.ts";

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

/**
 * A mutation that is not sent again while the same one is under way. `isPending` cannot see to that, since it
 * changes only with the next render, and a double click is faster.
 */
export function useSingleMutation<Output, Input = void>(
  options: UseMutationOptions<Output, Error, Input>,
): UseMutationResult<Output, Error, Input> {
  const mutation = useMutation(options);
  const underWay = useRef(new Map<string, Promise<Output>>()).current;
  const mutateAsync = ((input: Input, callbacks) => {
    const key = hashKey([input]);
    const outcome =
      underWay.get(key) ?? mutation.mutateAsync(input, callbacks).finally(() => underWay.delete(key));
    underWay.set(key, outcome);
    return outcome;
  }) as typeof mutation.mutateAsync;
  // A failure is in the mutation's `error`.
  return { ...mutation, mutateAsync, mutate: (...given) => void mutateAsync(...given).catch(() => {}) };
}

/** A mutation through a route. On success it refetches the queries on screen. */
export function useAction<K extends RouteKey>(
  key: K,
  onDone?: (output: ApiOutput<K>, input: ApiInput<K>) => unknown,
): UseMutationResult<ApiOutput<K>, Error, ApiInput<K>> {
  return useSingleMutation({
    mutationFn: (input: ApiInput<K>) => call(key, input),
    onSuccess: async (output, input) => {
      await onDone?.(output, input);
      await queryClient.invalidateQueries();
    },
  });
}

/** Polls a job until it ends, then refetches the queries on screen. Whoever leaves before then sees it on return. */
export function usePolledJob(id: string | undefined): ApiOutput<"GET /jobs/{id}"> | undefined {
  const { name = "" } = useParams({ strict: false });
  const { data, error } = useApi(
    "GET /jobs/{id}",
    { id: id ?? "", query: { wait: 0.4 } },
    {
      enabled: id !== undefined,
      refetchInterval: ({ state }) => state.data?.state === "running" && (state.error ? 2000 : 50),
      refetchIntervalInBackground: true,
    },
  );
  const ended = (data && data.state !== "running") || (error instanceof ApiError && error.status === 404);
  useEffect(() => {
    if (!id) return;
    if (!ended) return followJob(name, id);
    forgetJob(id);
    void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "GET /jobs/{id}" });
  }, [name, id, ended]);
  return data;
}

/** A job whose progress and outcome the caller shows. */
export function useJob<Result>(started: Job | undefined): Job<Result> | undefined {
  const id = started?.id;
  useEffect(() => (id ? showOnPage(id) : undefined), [id]);
  return (usePolledJob(id) ?? started) as Job<Result> | undefined;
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
