import { Activity, type ReactElement, useEffect, useEffectEvent, useRef, useState } from "react";

/** Leaves the task that has just come on screen the time to be painted. */
const WAIT_MS = 200;

/**
 * Shows one task, and keeps the costly parts of changing it away from the key that does so. The task before is
 * taken down only once this one is painted. The next is then typeset and laid out, while the person reads.
 * Each needs a key, and the next must keep its key when it comes on.
 */
export function Stages({ on, next }: { on: ReactElement; next?: ReactElement }): ReactElement {
  const [painted, setPainted] = useState<ReactElement>();
  const settle = useEffectEvent(() => setPainted(on));
  useEffect(() => {
    const timer = setTimeout(settle, WAIT_MS);
    return () => clearTimeout(timer);
  }, [on.key]);
  // In this order none is ever moved, which would lose its layout.
  const tasks = painted?.key === on.key ? [on, next] : [painted, on];
  return (
    <div className="task-slots">
      {tasks.map((task) => task && <Stage key={task.key} on={task === on} task={task} />)}
    </div>
  );
}

/** While it is off, its task is out of sight and out of reach, with its effects and so its keys at rest. */
function Stage({ on, task }: { on: boolean; task: ReactElement }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const stage = ref.current;
    if (on || !stage) return;
    // No effect says when a hidden task has been rendered.
    const observer = new MutationObserver(() => layOut(stage.firstElementChild));
    observer.observe(stage, { childList: true });
    return () => observer.disconnect();
  }, [on]);
  return (
    <div ref={ref} className={on ? "task-slot" : "task-slot prerendered"}>
      <Activity mode={on ? "visible" : "hidden"}>{task}</Activity>
    </div>
  );
}

/**
 * `Activity` hides with `display: none`, under which nothing has a layout. The stage's `content-visibility` hides
 * as well, and keeps a layout once something has asked for it.
 */
function layOut(content: Element | null): void {
  if (!(content instanceof HTMLElement)) return;
  content.style.removeProperty("display");
  content.getBoundingClientRect();
}
