import { type ReactElement, useState } from "react";
import { Button } from "./button.tsx";

export interface Paging {
  /** The cursor of the page on show. Undefined on the first. */
  cursor: number | undefined;
  go: (cursors: number[]) => void;
  cursors: number[];
}

export function usePaging(): Paging {
  const [cursors, go] = useState<number[]>([]);
  return { cursor: cursors.at(-1), cursors, go };
}

/** Previous and next for a list that is read by cursor. Nothing while the list fits one page. */
export function Pager({
  paging: { cursors, go },
  next,
}: {
  paging: Paging;
  next: number | null;
}): ReactElement | null {
  if (cursors.length === 0 && next === null) return null;
  return (
    <div className="row end">
      <Button compact disabled={cursors.length === 0} onClick={() => go(cursors.slice(0, -1))}>
        Previous
      </Button>
      <Button compact disabled={next === null} onClick={() => next !== null && go([...cursors, next])}>
        Next
      </Button>
    </div>
  );
}
