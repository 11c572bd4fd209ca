import { Activity, type ReactElement, useEffect, useEffectEvent, useRef, useState } from "react";

/** Leaves the task that has just come on screen the time to be painted. */
const WAIT_MS = 200;

/**
 * Shows one task, and keeps the costly parts of changing it away from the key that does so. The task before is
 * taken down only once this one is painted. The next is then typeset and laid out, while the person reads.
 * Each needs a key, and the next must keep its key when it comes on.
 */
export function TaskPrerender({
  current,
  next,
}: {
  current: ReactElement;
  next?: ReactElement;
}): ReactElement {
  const [painted, setPainted] = useState<ReactElement>();
  const markPainted = useEffectEvent(() => setPainted(current));
  useEffect(() => {
    const timer = setTimeout(markPainted, WAIT_MS);
    return () => clearTimeout(timer);
  }, [current.key]);
  // In this order none is ever moved, which would lose its layout.
  const tasks = painted?.key === current.key ? [current, next] : [painted, current];
  return (
    <div className="task-slots">
      {tasks.map((task) => task && <TaskSlot key={task.key} visible={task === current} task={task} />)}
    </div>
  );
}

/** While it is off, its task is out of sight and out of reach, with its effects and so its keys at rest. */
function TaskSlot({ visible, task }: { visible: boolean; task: ReactElement }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const slot = ref.current;
    if (visible || !slot) return;
    // No effect says when a hidden task has been rendered.
    const observer = new MutationObserver(() => layOut(slot.firstElementChild));
    observer.observe(slot, { childList: true });
    return () => observer.disconnect();
  }, [visible]);
  return (
    <div ref={ref} className={visible ? "task-slot" : "task-slot prerendered"}>
      <Activity mode={visible ? "visible" : "hidden"}>{task}</Activity>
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
