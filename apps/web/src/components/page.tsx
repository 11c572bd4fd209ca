import { type ReactElement, type ReactNode, useEffect, useRef } from "react";

export function usePageTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Stepmark`;
  }, [title]);
}

/** Takes the focus when its page opens, unless a field has it, so that Tab need not pass the navigation. */
export function PageHeading({ title }: { title: string }): ReactElement {
  const ref = useRef<HTMLHeadingElement>(null);
  usePageTitle(title);
  useEffect(() => {
    if (!document.activeElement?.closest("main, dialog")) ref.current?.focus({ preventScroll: true });
  }, [title]);
  return (
    <h1 ref={ref} tabIndex={-1}>
      {title}
    </h1>
  );
}

interface PageProps {
  title: string;
  badge?: ReactNode;
  actions?: ReactNode;
  narrow?: boolean;
  children: ReactNode;
}

export function Page({ title, badge, actions, narrow, children }: PageProps): ReactElement {
  return (
    <main className={narrow ? "page narrow" : "page"}>
      <header className="row spread">
        <div className="row">
          <PageHeading title={title} />
          {badge}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </main>
  );
}
