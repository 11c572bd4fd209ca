import { isAtLeast } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { Button } from "../../components/button.tsx";
import { CompletionCode } from "../../components/completion-code.tsx";
import { NewNameLink } from "../../components/new-name-link.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { Loading } from "../../components/states.tsx";
import { describeExam } from "../../lib/names.ts";
import { useProjectName, useRole } from "../../lib/project.ts";
import { useApi, useMe } from "../../lib/queries.ts";
import type { Session, View } from "./session.ts";
import { StatusMessage } from "./status-message.tsx";

const REASONS: Record<NonNullable<View["reason"]>, [title: string, detail: string]> = {
  done: [
    "All done",
    "There is nothing left for you to label. New solutions appear here as soon as they are queued.",
  ],
  archived: ["This project is archived", "It gives out no more tasks. The admin can restore it."],
  "share-done": [
    "You have done your share",
    "This project gives each person a set number of tasks. Thank you.",
  ],
  "pilot-done": [
    "Your part of the pilot is done",
    "Once two people have labelled each solution, an admin makes gold of what they agree on.",
  ],
  "held-by-others": [
    "The rest is held by others",
    "Other people are working on all that is left. Whatever they leave unfinished appears here by itself.",
  ],
  "screening-not-ready": [
    "The screening is not ready yet",
    "The admin has to add more questions to the exam. It starts here as soon as they have.",
  ],
  "screening-failed": ["You did not pass the screening", "The admin can give you a retake."],
  paused: ["Your labelling is paused", "The admin can reinstate you."],
};

/** Why no task is on screen. The session keeps asking for one meanwhile. */
export function NoTask({ session, view }: { session: Session; view: View }): ReactElement {
  const { info, error, transientError, queued } = view;
  const params = { name: session.project };
  const { participant } = useMe();
  const manages = isAtLeast(useRole(), "manager");
  if (error?.code === "renamed") {
    return (
      <StatusMessage
        title="This project has a new name"
        action={<NewNameLink error={error} onFollow={session.followRename} />}
      >
        {error.message}
      </StatusMessage>
    );
  }
  if (error) {
    return (
      <StatusMessage title="You cannot label here" action={<Link to="/">Go to your projects</Link>}>
        {error.message}
      </StatusMessage>
    );
  }
  const stopped =
    info?.status === "paused" ? "paused" : info?.status === "failed" ? "screening-failed" : null;
  const reason = stopped ?? view.reason;
  if (!reason) {
    if (!transientError) return <Loading />;
    return (
      <StatusMessage title={transientError.status === 401 ? "Sign in to go on" : "Waiting for the server"}>
        {transientError.status >= 500 && `${transientError.message} `}
        {queued.length > 0 && "Your submits are kept in this browser, even if you close the tab. "}
        The next task appears as soon as the server answers.
      </StatusMessage>
    );
  }
  if (reason === "done" && session.source === "spot-check") {
    return (
      <StatusMessage
        title="Nothing to spot-check"
        action={
          <Link to="/projects/$name/review" params={params} className="button">
            Back to Review
          </Link>
        }
      >
        Spot checks are drawn from finished solutions that you have not labelled, and there are none just now.
      </StatusMessage>
    );
  }
  const [title, detail] = REASONS[reason];
  const result = reason === "screening-failed" && info?.exam && describeExam(info.exam);
  const notice = stopped && info?.notice;
  const toldAlready = notice && info.exam && notice.includes(`${info.exam.agreed} of ${info.exam.questions}`);
  const action = (): ReactNode => {
    if (participant) return <Completion key={reason} />;
    if (reason === "pilot-done") return <Button onClick={session.goPastPilot}>Go on to the queue</Button>;
    if (reason !== "done" || !manages) return null;
    return (
      <Link to="/projects/$name/data" params={params} className="button">
        Import solutions
      </Link>
    );
  };
  return (
    <StatusMessage title={title} action={action()}>
      {result && !toldAlready && `${result} `}
      {notice || detail}
    </StatusMessage>
  );
}

/** A participant's way back to Prolific. The server has a code for them only once they have earned it. */
function Completion(): ReactElement {
  const { data, error } = useApi(
    "GET /projects/{name}/completion",
    { name: useProjectName() },
    { gcTime: 0, refetchInterval: 5000 },
  );
  return data?.completion ? <CompletionCode {...data.completion} /> : <ErrorNotice error={error} />;
}
