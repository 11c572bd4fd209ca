import { type ReactElement, type ReactNode, useEffect, useMemo, useRef, useState } from "react";

const CHUNK_SIZE = 10;
/** A list up to this long is rendered whole. */
const SHORT = 40;

interface LongListProps {
  count: number;
  /** Leaves out the items from this one on. */
  shown?: number;
  /** The item that must be rendered, wherever the list is scrolled to. */
  current: number;
  item: (index: number) => ReactNode;
  /** Plain text shown until an item is near the screen, so that the browser's search still finds it. */
  placeholder: (index: number) => string;
}

/** Renders items ten at a time, as they come near the screen or the cursor, and keeps them. */
export function LongList({ count, shown = count, current, item, placeholder }: LongListProps): ReactNode {
  const indexes = Array.from({ length: shown }, (_, index) => index);
  if (count <= SHORT) return indexes.map(item);
  return indexes
    .filter((index) => index % CHUNK_SIZE === 0)
    .map((start) => (
      <Chunk
        key={start}
        indexes={indexes.slice(start, start + CHUNK_SIZE)}
        wanted={current >= start - 3 && current < start + CHUNK_SIZE + 3}
        eager={shown < count && start > current}
        {...{ item, placeholder }}
      />
    ));
}

function Chunk({
  indexes,
  wanted,
  eager,
  item,
  placeholder,
}: Pick<LongListProps, "item" | "placeholder"> & {
  indexes: number[];
  wanted: boolean;
  eager: boolean;
}): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const [reached, setReached] = useState(wanted || eager);
  if (wanted && !reached) setReached(true);
  useEffect(() => {
    if (reached || !ref.current) return;
    const observer = new IntersectionObserver(
      (entries) => entries.at(-1)?.isIntersecting && setReached(true),
      {
        root: ref.current.closest(".task-steps, .outline"),
        rootMargin: "50% 0px",
      },
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [reached]);
  const text = useMemo(() => (reached ? "" : indexes.map(placeholder).join("\n")), [reached, indexes.length]);
  return (
    <div
      ref={ref}
      className={reached ? "list-chunk" : "list-chunk placeholder"}
      data-near={wanted || eager || undefined}
    >
      {reached ? indexes.map(item) : text}
    </div>
  );
}
