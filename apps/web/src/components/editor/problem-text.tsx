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
}

/** A problem with its pictures, and the buttons and keys for a task's search, patch, tools and zoom. */
export function ProblemText({ task, raw, onGoTo }: ProblemTextProps): ReactElement {
  const tools = useTaskTools(Boolean(task.patch || task.tools) || hasOutline(task) || hasImages(task));
  return (
    <>
      <RichText text={task.problem} raw={raw} />
      {tools && <tools.TaskTools {...{ task, onGoTo }} />}
      {tools === null && task.images && <p className="muted small">Reload the page to see the picture.</p>}
    </>
  );
}
