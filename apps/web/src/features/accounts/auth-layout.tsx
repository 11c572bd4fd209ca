import type { ReactElement, ReactNode } from "react";
import { usePageTitle } from "../../components/page.tsx";

/** The frame of the pages that come before signing in. */
export function AuthLayout({ title, children }: { title: string; children: ReactNode }): ReactElement {
  usePageTitle(title);
  return (
    <main className="auth-layout stack">
      <span className="brand">Stepmark</span>
      <div className="card">
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}
