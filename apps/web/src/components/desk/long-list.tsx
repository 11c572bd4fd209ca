import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";

const STRETCH = 10;
/** A list up to this long is rendered whole. */
const SHORT = 40;

interface LongListProps {
  count: number;
  /** The item that must be rendered, wherever the list is scrolled to. */
  current: number;
  item: (index: number) => ReactNode;
  /** What stands in for an item until it is near, so that the browser's search still finds it. */
  standIn: (index: number) => string;
}

/** Renders items ten at a time, as they come near the screen or the cursor, and keeps them. */
export function LongList({ count, current, item, standIn }: LongListProps): ReactNode {
  const indexes = Array.from({ length: count }, (_, index) => index);
  if (count <= SHORT) return indexes.map(item);
  return indexes
    .filter((index) => index % STRETCH === 0)
    .map((start) => (
      <Stretch
        key={start}
        indexes={indexes.slice(start, start + STRETCH)}
        wanted={current >= start - 3 && current < start + STRETCH + 3}
        {...{ item, standIn }}
      />
    ));
}

function Stretch({
  indexes,
  wanted,
  item,
  standIn,
}: Pick<LongListProps, "item" | "standIn"> & { indexes: number[]; wanted: boolean }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const [reached, setReached] = useState(wanted);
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
  const [text] = useState(() => indexes.map(standIn).join("\n"));
  return (
    <div ref={ref} className={reached ? "stretch" : "stretch stand-in"} data-near={wanted || undefined}>
      {reached ? indexes.map(item) : text}
    </div>
  );
}
