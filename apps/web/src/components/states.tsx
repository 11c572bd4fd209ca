import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactElement, ReactNode } from "react";
import { ApiError, isRenamed } from "../lib/api.ts";
import { Button } from "./button.tsx";
import { NewNameLink } from "./new-name-link.tsx";
import { ErrorNotice } from "./notice.tsx";

/** Says that there is nothing here, and what to do next. */
export function Empty({
  title,
  action,
  children,
}: {
  title: string;
  action?: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p className="muted">{children}</p>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function Loading(): ReactElement {
  return (
    <p className="empty muted loading" role="status">
      Loading…
    </p>
  );
}

/** A query's loading and error states, and then its data. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  if (isRenamed(query.error))
    return <ErrorNotice error={query.error} actions={<NewNameLink error={query.error} />} />;
  const isMissing = query.error instanceof ApiError && query.error.status === 404;
  return (
    <ErrorNotice
      error={query.error}
      actions={!isMissing && <Button onClick={() => query.refetch()}>Try again</Button>}
    />
  );
}
