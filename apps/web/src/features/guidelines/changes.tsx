import type { ReactNode } from "react";
import { onDemand } from "../../lib/on-demand.ts";

const usePassages = onDemand(() => import("./passages.tsx"));

/** What differs between two versions of the guidelines. The code that compares them is fetched when it is needed. */
export function Changes(props: { before: string; after: string }): ReactNode {
  const view = usePassages(true);
  return view && <view.Passages {...props} />;
}
