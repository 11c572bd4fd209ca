import { type ReactElement, type ReactNode, useId } from "react";

export function Card({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}): ReactElement {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <div className="row spread">
        <h2 id={id} className="eyebrow" tabIndex={-1}>
          {title}
        </h2>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

interface FigureProps {
  title: string;
  value: ReactNode;
  badge?: ReactNode;
  children?: ReactNode;
}

/** One headline number, with its explanation underneath. */
export function Figure({ title, value, badge, children }: FigureProps): ReactElement {
  return (
    <section className="card figure" aria-label={title}>
      <h2 className="eyebrow">{title}</h2>
      <div className="row">
        <strong>{value}</strong>
        {badge}
      </div>
      <p className="muted small">{children}</p>
    </section>
  );
}
