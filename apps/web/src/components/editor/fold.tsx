import { plural } from "@stepmark/core";
import { type ReactElement, type ReactNode, useState } from "react";

const SHOWN_LINES = 10;
const SHOWN_CHARACTERS = 600;

/** Open or shut as `unfolded` says, until it is toggled by hand. */
function useOpen(unfolded = false): [boolean, () => void] {
  const [state, setState] = useState({ unfolded, open: unfolded });
  if (state.unfolded !== unfolded) setState({ unfolded, open: unfolded });
  return [state.open, () => setState({ unfolded, open: !state.open })];
}

/** A collapsible section. Its content is not rendered until it is opened. */
export function Fold({
  title,
  unfolded,
  children,
}: {
  title: ReactNode;
  unfolded?: boolean;
  children: ReactNode;
}): ReactElement {
  const [open, toggle] = useOpen(unfolded);
  return (
    <div className="fold">
      <button type="button" className="fold-toggle" aria-expanded={open} onClick={toggle}>
        {title}
      </button>
      {open && children}
    </div>
  );
}

/** A tool's output, cut to its first lines when it is long. */
export function FoldedOutput({ text, unfolded }: { text: string; unfolded?: boolean }): ReactElement {
  const [open, toggle] = useOpen(unfolded);
  const lines = text.split("\n");
  const long = lines.length > SHOWN_LINES + 3 || text.length > SHOWN_CHARACTERS * 1.5;
  const start = lines.slice(0, SHOWN_LINES).join("\n").slice(0, SHOWN_CHARACTERS);
  const size = lines.length > SHOWN_LINES ? plural(lines.length, "line") : plural(text.length, "character");
  return (
    <>
      <pre dir="auto">{long && !open ? `${start} …` : text}</pre>
      {long && (
        <button type="button" className="fold-toggle" aria-expanded={open} onClick={toggle}>
          {open ? "Show less" : `Show all ${size}`}
        </button>
      )}
    </>
  );
}
