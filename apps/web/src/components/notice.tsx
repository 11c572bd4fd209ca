import type { ReactElement, ReactNode } from "react";
import type { Tone } from "./badge.tsx";

interface NoticeProps {
  tone: Tone;
  title: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** Strips command-line hints such as "(--force)" from a server's message, since a page has controls instead. */
export function withoutFlags(text: ReactNode): ReactNode {
  return typeof text === "string" ? text.replace(/ \(--[a-z][^)]*\)/g, "") : text;
}

/** A highlighted message, with its detail under it and its actions beside it. */
export function Notice({ tone, title, actions, children }: NoticeProps): ReactElement {
  return (
    <div className={`notice tone-${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <div>
        <strong>{withoutFlags(title)}</strong>
        {children && <div className="notice-detail">{withoutFlags(children)}</div>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

/** A failure's first line is its title, and the rest its detail. */
export function ErrorNotice({
  error,
  actions,
}: {
  error?: { message: string } | null;
  actions?: ReactNode;
}): ReactElement | null {
  if (!error) return null;
  const [title, ...detail] = error.message.split("\n");
  return (
    <Notice tone="bad" title={title} actions={actions}>
      {detail.join("\n")}
    </Notice>
  );
}
