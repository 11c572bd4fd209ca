import type { ReactElement, ReactNode } from "react";
import { usePageTitle } from "./page.tsx";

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
  usePageTitle(title);
  return (
    <main className={`auth-layout stack${wide ? " wide" : ""}`}>
      <span className="brand">Stepmark</span>
      <div className="card">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
