import { formatDuration, formatNumber } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { TopBar } from "../../components/top-bar.tsx";
import { useRole } from "../../lib/project.ts";
import type { Session, View } from "./session.ts";

export type PanelName = "guidelines" | "history" | "keys";

interface DeskHeaderProps {
  session: Session;
  view: View;
  hasHistory: boolean;
  onOpen: (panel: PanelName) => void;
}

export function DeskHeader({ session, view, hasHistory, onOpen }: DeskHeaderProps): ReactElement {
  const { desk, saving } = view;
  const name = session.project;
  const role = useRole();
  const stage = (view.practice ?? view.correction)?.assignment.stage ?? view.hand[0]?.stage;
  const exam = stage === "screening" && desk?.exam;
  const place = (
    <>
      {role === "admin" || role === "reviewer" ? (
        <Link to={role === "admin" ? "/projects/$name" : "/projects/$name/review"} params={{ name }}>
          {name}
        </Link>
      ) : (
        <span>{name}</span>
      )}
      {session.source === "spot-check" && <Badge tone="info">Spot check</Badge>}
      {stage === "practice" && <Badge tone="info">Practice</Badge>}
      {exam && (
        <Badge tone="info">
          Question {Math.min(exam.answered + 1, exam.questions)} of {exam.questions}
        </Badge>
      )}
    </>
  );
  return (
    <TopBar place={place}>
      <span className={`desk-saving tone-${saving.tone}`} data-saving>
        {desk && saving.words}
      </span>
      {/* Only trouble is announced: "Saving" after every key would drown the ratings. */}
      <span className="visually-hidden" aria-live="polite">
        {(saving.tone === "warn" || saving.tone === "bad") && `${saving.words}.`}
      </span>
      {desk && hasHistory && (
        <Link
          to="/projects/$name/my-time"
          params={{ name }}
          className="muted nowrap desk-tally"
          title="Your time"
        >
          {formatNumber(desk.today.annotations)} today
          <span> · {formatDuration(desk.today.activeMs)}</span>
        </Link>
      )}
      {desk && desk.feedback > 0 && <FeedbackLink session={session} count={desk.feedback} />}
      {hasHistory && (
        <Button variant="quiet" shortcut="H" onClick={() => onOpen("history")}>
          History
        </Button>
      )}
      <Button variant="quiet" shortcut="G" onClick={() => onOpen("guidelines")}>
        Guidelines
      </Button>
      <Button variant="quiet" shortcut="?" onClick={() => onOpen("keys")}>
        Keys
      </Button>
    </TopBar>
  );
}

function FeedbackLink({
  session: { store, project },
  count,
}: {
  session: Session;
  count: number;
}): ReactElement {
  const key = `feedback-seen/${project.toLowerCase()}`;
  const [seen] = useState(() => store.get<number>(key) ?? 0);
  return (
    <Link
      to="/projects/$name/feedback"
      params={{ name: project }}
      className="button quiet"
      onClick={() => store.set(key, count)}
    >
      Feedback {count > seen && <Badge tone="info">{formatNumber(count - seen)} new</Badge>}
    </Link>
  );
}
