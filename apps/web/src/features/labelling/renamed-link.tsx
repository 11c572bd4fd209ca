import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import type { ApiError } from "../../lib/api.ts";
import { queryClient } from "../../lib/queries.ts";
import type { Session } from "./session.ts";

/** Leads to the same screen under the project's new name, which the server's refusal gives. */
export function RenamedLink({ session, error }: { session: Session; error: ApiError }): ReactElement {
  const name = String(error.current);
  return (
    <Link
      to={session.source === "work" ? "/projects/$name/label" : "/projects/$name/spot-check"}
      params={{ name }}
      replace
      className="button"
      onClick={() => {
        session.followRename(name);
        void queryClient.invalidateQueries({ queryKey: ["GET /me"] });
      }}
    >
      Go on in {name}
    </Link>
  );
}
