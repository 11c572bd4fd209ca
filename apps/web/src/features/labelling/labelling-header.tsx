import { formatDuration, formatNumber } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { TopBar } from "../../components/top-bar.tsx";
import { useRole } from "../../lib/project.ts";
import type { Session, View } from "./session.ts";

export type PanelName = "guidelines" | "history" | "keys";

interface LabellingHeaderProps {
  session: Session;
  view: View;
  hasHistory: boolean;
  onOpen: (panel: PanelName) => void;
}

export function LabellingHeader({ session, view, hasHistory, onOpen }: LabellingHeaderProps): ReactElement {
  const { info, saving } = view;
  const name = session.project;
  const role = useRole();
  const stage = (view.practice ?? view.correction)?.assignment.stage ?? view.claimedTasks[0]?.stage;
  const exam = stage === "screening" && info?.exam;
  const place = (
    <>
      {role && role !== "annotator" ? (
        <Link to={role !== "reviewer" ? "/projects/$name" : "/projects/$name/review"} params={{ name }}>
          {name}
        </Link>
      ) : (
        <span>{name}</span>
      )}
      {session.source === "spot-check" && <Badge tone="info">Spot check</Badge>}
      {session.source === "work" && !!info?.pilot?.left && (
        <Badge tone="info">
          Pilot: {formatNumber(info.pilot.labelled)} of {formatNumber(info.pilot.labelled + info.pilot.left)}{" "}
          done
        </Badge>
      )}
      {info?.share && !exam && stage !== "practice" && session.source === "work" && (
        <Badge tone="info">
          {formatNumber(info.share.done)} of {!info.share.exact && "about "}
          {formatNumber(info.share.of)} done
        </Badge>
      )}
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
      <span className={`save-status tone-${saving.tone}`} data-saving>
        {info && saving.words}
      </span>
      {/* Screen readers hear only of errors: "Saving" after every key would drown out the ratings. */}
      <span className="visually-hidden" aria-live="polite">
        {(saving.tone === "warn" || saving.tone === "bad") && `${saving.words}.`}
      </span>
      {info && hasHistory && (
        <Link
          to="/projects/$name/my-time"
          params={{ name }}
          className="muted nowrap today-tally"
          title="Your time"
        >
          {formatNumber(info.today.annotations)} today
          <span>
            {info.correctionsToday > 0 && ` · ${formatNumber(info.correctionsToday)} corrected`} ·{" "}
            {formatDuration(info.today.activeMs)}
          </span>
        </Link>
      )}
      {info && (info.feedback > 0 || typeof info.exam?.agreed === "number") && (
        <Link to="/projects/$name/feedback" params={{ name }} className="button quiet">
          Feedback {info.newFeedback > 0 && <Badge tone="info">{formatNumber(info.newFeedback)} new</Badge>}
        </Link>
      )}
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
