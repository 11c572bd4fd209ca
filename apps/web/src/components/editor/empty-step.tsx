import type { ReactElement } from "react";

export function EmptyStep(): ReactElement {
  return <p className="muted small">(This step is empty)</p>;
}
