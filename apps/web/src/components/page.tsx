import { type ReactElement, type ReactNode, useEffect } from "react";

export function usePageTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Stepmark`;
  }, [title]);
}

interface PageProps {
  title: string;
  badge?: ReactNode;
  actions?: ReactNode;
  narrow?: boolean;
  children: ReactNode;
}

export function Page({ title, badge, actions, narrow, children }: PageProps): ReactElement {
  usePageTitle(title);
  return (
    <main className={narrow ? "page narrow" : "page"}>
      <header className="row spread">
        <div className="row">
          <h1>{title}</h1>
          {badge}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </main>
  );
}
