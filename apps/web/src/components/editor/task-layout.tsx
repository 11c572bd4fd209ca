import "./task-layout.css";
import type { ReactElement, ReactNode } from "react";
import { AnswerText } from "../rich-text/rich-text.tsx";
import { ProblemText, type ProblemTextProps } from "./problem-text.tsx";

/** A problem of more characters than this gets a wider pane. */
const LONG_PROBLEM = 700;

interface TaskLayoutProps extends Omit<ProblemTextProps, "scrolls"> {
  /** Shown under the problem. */
  aside?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** Fills its parent, which needs a height: the problem stays in view while the steps scroll. */
export function TaskLayout({ task, aside, footer, raw, onGoTo, children }: TaskLayoutProps): ReactElement {
  const isTrace = Boolean(task.steps[0]?.role);
  const isLong = !isTrace && task.problem.length > LONG_PROBLEM;
  return (
    <div className={isLong ? "task long-problem" : "task"}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a pane that scrolls must be reachable by keyboard */}
      <section className="task-problem" aria-label="Problem" tabIndex={0}>
        <div className="task-fact">
          <h2 className="eyebrow">Problem</h2>
          <ProblemText scrolls={isTrace} {...{ task, raw, onGoTo }} />
        </div>
        {task.expectedAnswer !== null && (
          <div className="task-fact task-answer">
            <h2 className="eyebrow">Expected answer</h2>
            <AnswerText text={task.expectedAnswer} raw={raw} />
          </div>
        )}
        {aside}
      </section>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a pane that scrolls must be reachable by keyboard */}
      <section className="task-steps" aria-label="Steps" tabIndex={0}>
        {children}
      </section>
      {footer && <div className="task-footer">{footer}</div>}
    </div>
  );
}
