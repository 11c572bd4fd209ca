import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import type { ApiError } from "../lib/api.ts";
import { queryClient } from "../lib/queries.ts";

/** Leads to the same page under the project's new name, which the server's refusal gives. */
export function NewNameLink({
  error,
  onFollow,
}: {
  error: ApiError;
  onFollow?: (name: string) => void;
}): ReactElement {
  const name = String(error.current);
  return (
    <Link
      to="."
      params={{ name }}
      search
      replace
      className="button"
      onClick={() => {
        onFollow?.(name);
        void queryClient.invalidateQueries({ queryKey: ["GET /me"] });
      }}
    >
      Go on in {name}
    </Link>
  );
}
