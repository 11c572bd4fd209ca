import { plural } from "@stepmark/core";
import { type ReactElement, useMemo } from "react";
import { Code } from "./code.tsx";
import { useOpen } from "./fold.tsx";
import { headAndTail } from "./head-and-tail.ts";

interface FoldedCodeProps {
  text: string;
  /** Gives inert HTML for the whole text, its head or its tail. */
  toHtml: (part: string) => string;
  unfolded?: boolean;
}

/** Text in monospace. A long one is folded to its head and its tail. */
export function FoldedCode({ text, toHtml, unfolded }: FoldedCodeProps): ReactElement {
  const [open, toggle] = useOpen(unfolded);
  const folded = useMemo(() => headAndTail(text), [text]);
  const [head, tail] = useMemo(
    () => (folded && !open ? [folded.head, folded.tail] : [text]).map(toHtml),
    [text, folded, open, toHtml],
  );
  return (
    <>
      <Code html={head ?? ""} />
      {folded && (
        <button type="button" className="fold-toggle output-fold" aria-expanded={open} onClick={toggle}>
          {open ? "Show less" : `Show ${plural(folded.count, `more ${folded.unit}`)}`}
        </button>
      )}
      {tail !== undefined && <Code html={tail} />}
    </>
  );
}
