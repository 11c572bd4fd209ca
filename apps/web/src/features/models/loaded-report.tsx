import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Loaded } from "../../components/states.tsx";

/** A report's value, once it has been worked out for the first time. */
export function LoadedReport<Value>({
  query,
  children,
}: {
  query: UseQueryResult<{ value: Value | null }>;
  children: (value: Value) => ReactNode;
}): ReactNode {
  const waiting = (
    <p className="empty muted" role="status">
      Working out the figures…
    </p>
  );
  return <Loaded query={query}>{({ value }) => (value === null ? waiting : children(value))}</Loaded>;
}
