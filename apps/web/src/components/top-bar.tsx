import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { useMe } from "../lib/queries.ts";

/** The bar at the top of every page. `children` go on the right, before the link to the account. */
export function TopBar({ place, children }: { place?: ReactNode; children?: ReactNode }): ReactElement {
  const me = useMe();
  return (
    <header className="top-bar">
      <Link to="/" className="brand">
        Stepmark
      </Link>
      <div className="top-bar-place">{place}</div>
      <div className="row">
        {children}
        <Link to="/account" className="button quiet" aria-label={`Account: ${me.name}`}>
          {me.name}
        </Link>
      </div>
    </header>
  );
}
