import type { ReactElement, ReactNode } from "react";
import { PageHeading } from "./page.tsx";

/** The frame of the pages that come before signing in. */
export function AuthLayout({
  title,
  wide,
  children,
}: {
  title: string;
  wide?: boolean;
  children: ReactNode;
}): ReactElement {
  return (
    <main className={`auth-layout stack${wide ? " wide" : ""}`}>
      <span className="brand">Stepmark</span>
      <div className="card">
        <PageHeading title={title} />
        {children}
      </div>
    </main>
  );
}
