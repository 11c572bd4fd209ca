import { type ReactElement, useMemo } from "react";

/** Text in monospace. `html` must be inert. */
export function Code({ html }: { html: string }): ReactElement {
  // React rewrites the content, and so loses a search's marks, whenever this object is a new one.
  const content = useMemo(() => ({ __html: html }), [html]);
  return <pre className="code" dir="auto" dangerouslySetInnerHTML={content} />;
}
