import { type AssignmentView, allImages, isPathTask, type Rules } from "@stepmark/core";
import { memo, type ReactElement, type ReactNode, useEffect } from "react";
import { ErrorNotice } from "../../components/notice.tsx";
import { Loading } from "../../components/states.tsx";
import { imageSource } from "../../lib/image-source.ts";
import { describeExam } from "../../lib/names.ts";
import { NOT_LOADED, onDemand } from "../../lib/on-demand.ts";
import { NoTask } from "./no-task.tsx";
import type { OpenTask } from "./open-task.ts";
import { PracticeVerdict } from "./practice-verdict.tsx";
import type { Session, View } from "./session.ts";
import { SolutionEditor } from "./solution-editor.tsx";
import { ContinuePrompt } from "./status-message.tsx";
import { TaskPrerender } from "./task-prerender.tsx";

export function LabellingBody({ session, view }: { session: Session; view: View }): ReactNode {
  const { showing, openTask, info, practice, justAnswered } = view;
  useImagesAhead(view.claimedTasks[1]);
  if (showing === "other-tab") {
    return (
      <ContinuePrompt
        title="Labelling has moved to another tab"
        action="Continue here"
        onAction={session.takeOver}
      >
        Only one tab shows a task at a time, so that no work or time counts twice.
      </ContinuePrompt>
    );
  }
  if (practice) {
    const queued = view.queued.some(({ id, refusal }) => id === practice.assignment.id && !refusal);
    const coming = justAnswered || (queued && !view.transientError);
    return <PracticeVerdict onNext={session.dismiss} {...{ practice, queued, coming }} />;
  }
  if (showing === "exam-result" && info?.exam) {
    if (justAnswered) return <Loading />;
    // An admin can exempt someone who failed the exam.
    const passed = (info.exam.agreed ?? 0) >= info.exam.needed;
    return (
      <ContinuePrompt
        title={passed ? "You passed the screening" : "An admin has let you start"}
        action="Start labelling"
        onAction={session.dismiss}
      >
        {describeExam(info.exam)} <span>You can find this again under Feedback.</span>
      </ContinuePrompt>
    );
  }
  if (!openTask || !info) return <NoTask {...{ session, view }} />;
  const { assignment, initial, reopened } = openTask;
  const next = showing === "task" ? view.claimedTasks[1] : undefined;
  const shared = { session, rules: info.rules, hasModel: info.hasModel };
  return (
    <TaskPrerender
      current={
        <TaskEditor key={openTask.key} correction={!!reopened} {...shared} {...{ assignment, initial }} />
      }
      next={next && <TaskEditor key={next.id} assignment={next} {...shared} />}
    />
  );
}

const MOST_IMAGES_AHEAD = 40;

/** Has the browser fetch a task's pictures before the task is shown. */
function useImagesAhead(task: AssignmentView | undefined): void {
  useEffect(() => {
    for (const image of task ? allImages(task).slice(0, MOST_IMAGES_AHEAD) : [])
      Object.assign(new Image(), { fetchPriority: "low", src: imageSource(image) });
  }, [task?.id]);
}

const STAGE_WORDS = {
  screening: {
    note: "This is the screening exam. Your first answer to each question is final.",
    decline: "In the exam this counts as a miss.",
  },
  practice: {
    note: "This is practice. It is not graded, and the answer is explained when you submit.",
    decline: "You will be shown the answer.",
  },
};

const usePathEditor = onDemand(() => import("../branching/path-editor.tsx"));

interface TaskEditorProps {
  session: Session;
  assignment: AssignmentView;
  rules: Rules;
  hasModel: boolean;
  initial?: OpenTask["initial"];
  correction?: boolean;
}

/** Memoised, so that updates to the header do not re-render the task. */
const TaskEditor = memo(function TaskEditor(props: TaskEditorProps): ReactElement {
  const { session, assignment, rules, hasModel, initial, correction } = props;
  const shared = { assignment, initial, onChange: session.change, onSubmit: session.submit };
  const paths = usePathEditor(isPathTask(assignment));
  if (paths) return <paths.PathEditor {...shared} />;
  if (isPathTask(assignment)) return paths === null ? <ErrorNotice error={NOT_LOADED} /> : <Loading />;
  const { stage } = assignment;
  const words = stage === "screening" || stage === "practice" ? STAGE_WORDS[stage] : undefined;
  return (
    <SolutionEditor
      submitLabel={correction ? "Save correction" : "Submit"}
      declineHint={words?.decline}
      aside={words && <p className="muted small">{words.note}</p>}
      {...shared}
      {...{ rules, hasModel }}
    />
  );
});
