import { hasImages, type Task } from "@stepmark/core";
import type { ReactElement } from "react";
import { onDemand } from "../../lib/on-demand.ts";
import { RichText } from "../rich-text/rich-text.tsx";
import { hasOutline } from "./landmarks.ts";

const useTaskTools = onDemand(() => import("../task-tools/task-tools.tsx"));

export interface ProblemTextProps {
  task: Task;
  raw?: boolean;
  /** Moves the screen's cursor to a step that a search has found. */
  onGoTo?: (step: number) => void;
  /** Gives the text a limited height, within which it scrolls. */
  scrolls?: boolean;
}

/** A problem with its pictures, and the buttons and keys for a task's search, patch, tools and zoom. */
export function ProblemText({ task, raw, onGoTo, scrolls }: ProblemTextProps): ReactElement {
  const tools = useTaskTools(Boolean(task.patch || task.tools) || hasOutline(task) || hasImages(task));
  const text = <RichText text={task.problem} raw={raw} />;
  return (
    <>
      {scrolls ? (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a pane that scrolls must be reachable by keyboard
        <div className="problem-scroll" tabIndex={0}>
          {text}
        </div>
      ) : (
        text
      )}
      {tools && <tools.TaskTools {...{ task, onGoTo }} />}
      {tools === null && task.images && <p className="muted small">Reload the page to see the picture.</p>}
    </>
  );
}
