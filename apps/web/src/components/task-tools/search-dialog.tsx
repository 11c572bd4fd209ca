import { plural, type Step } from "@stepmark/core";
import { type KeyboardEvent, type ReactElement, useId, useMemo, useState } from "react";
import { flushSync } from "react-dom";
import { isComposing } from "../../lib/keys.ts";
import { Dialog } from "../dialog.tsx";
import { type FoundLine, findLines, linesOf } from "./find-lines.ts";
import { revealMatch } from "./reveal-match.ts";

const MOST_LISTED = 200;
/** Characters of a long line that are shown before and after a match. */
const AROUND = { before: 40, after: 160 };

interface SearchDialogProps {
  steps: readonly Step[];
  /** Kept by the caller, so that the next search starts from it. */
  query: string;
  onQuery: (query: string) => void;
  /** The element that holds the steps. */
  screen: () => Element;
  onGoTo?: (step: number) => void;
  onClose: () => void;
}

/** Lists the lines that hold some text, as grep would, folded output included. */
export function SearchDialog({
  steps,
  query,
  onQuery,
  screen,
  onGoTo,
  onClose,
}: SearchDialogProps): ReactElement {
  const id = useId();
  const lines = useMemo(() => linesOf(steps), [steps]);
  const found = useMemo(() => findLines(lines, query), [lines, query]);
  const listed = found.slice(0, MOST_LISTED);
  const [at, setAt] = useState(0);

  const choose = (line: FoundLine): void => {
    flushSync(onClose);
    flushSync(() => onGoTo?.(line.step));
    revealMatch(screen(), line, query);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const line = listed[at];
    if (isComposing(event.nativeEvent) || !line || !(by || event.key === "Enter")) return;
    event.preventDefault();
    if (by) setAt((at + by + listed.length) % listed.length);
    else choose(line);
  };
  return (
    <Dialog title="Search the steps" wide onClose={onClose}>
      <input
        className="input"
        role="combobox"
        aria-label="Text to find"
        aria-expanded={listed.length > 0}
        aria-controls={id}
        aria-activedescendant={listed[at] && `${id}-${at}`}
        value={query}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => {
          onQuery(target.value);
          setAt(0);
        }}
        onKeyDown={onKeyDown}
      />
      <p className="muted small" role="status">
        {query.trim() === ""
          ? "Folded output is searched too. ↑ and ↓ choose a line, and Enter goes there."
          : `${plural(found.length, "line")} found${found.length > listed.length ? `. These are the first ${listed.length}` : ""}.`}
      </p>
      <div id={id} className="found-lines" role="listbox" aria-label="Lines found" tabIndex={-1}>
        {listed.map((line, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the field above takes the keys
          <div
            key={index}
            id={`${id}-${index}`}
            ref={index === at ? (option) => void option?.scrollIntoView({ block: "nearest" }) : undefined}
            role="option"
            aria-selected={index === at}
            tabIndex={-1}
            onClick={() => choose(line)}
          >
            <span className="muted">Step {line.step + 1}</span>
            <code>
              {line.start > AROUND.before && "…"}
              {line.text.slice(Math.max(0, line.start - AROUND.before), line.start).trimStart()}
              <mark>{line.text.slice(line.start, line.end)}</mark>
              {line.text.slice(line.end, line.end + AROUND.after)}
            </code>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
