import { Activity, type ReactElement, useEffect, useEffectEvent, useRef, useState } from "react";

/** Time for the browser to paint a newly shown task. */
const WAIT_MS = 200;

/**
 * Shows the current task and prerenders the next one, hidden, so that Enter only has to swap them. The previous
 * task is unmounted, and the next laid out, only after the current one is painted.
 * Both need a React key, and `next` must keep its key when it becomes `current`.
 */
export function TaskPrerender(props: { current: ReactElement; next?: ReactElement }): ReactElement {
  const { current, next } = props;
  const [painted, setPainted] = useState<ReactElement>();
  const markPainted = useEffectEvent(() => setPainted(current));
  useEffect(() => {
    const timer = setTimeout(markPainted, WAIT_MS);
    return () => clearTimeout(timer);
  }, [current.key]);
  // In this order React never moves a slot in the DOM, which would discard its layout.
  const tasks = painted?.key === current.key ? [current, next] : [painted, current];
  return (
    <div className="task-slots">
      {tasks.map((task) => task && <TaskSlot key={task.key} visible={task === current} task={task} />)}
    </div>
  );
}

/** A hidden slot's task cannot be seen or focused, and its effects, including shortcuts, do not run. */
function TaskSlot({ visible, task }: { visible: boolean; task: ReactElement }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const slot = ref.current;
    if (visible || !slot) return;
    // Effects do not run in a hidden task, so watch the DOM to learn when it has rendered.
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
 * `Activity` hides with `display: none`, under which nothing has a layout. Remove that and force a layout:
 * the slot's `content-visibility` still hides the task, and keeps the layout.
 */
function layOut(content: Element | null): void {
  if (!(content instanceof HTMLElement)) return;
  content.style.removeProperty("display");
  content.getBoundingClientRect();
}
