import type { ReactElement, ReactNode } from "react";

export type Tone = "plain" | "info" | "good" | "warn" | "bad";

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactElement {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}
