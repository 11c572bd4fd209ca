import type { Progress } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { Check } from "lucide-react";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { useProjectName } from "../../lib/project.ts";
import "./checklist.css";

const STEPS = [
  {
    title: "Import solutions",
    detail: "Upload the file that you have. Its format is detected.",
    to: "/projects/$name/data",
    action: "Import",
    done: (p: Progress) => p.solutions > 0,
  },
  {
    title: "Add gold",
    detail: "Optional. Solutions with a known verdict screen new annotators and check their work.",
    to: "/projects/$name/gold",
    action: "Add gold",
    done: (p: Progress) => p.states.gold > 0,
  },
  {
    title: "Invite annotators",
    detail: "Each gets a link, and only has to choose a password.",
    to: "/projects/$name/people",
    action: "Invite",
    done: (p: Progress) => p.members > 0,
  },
  {
    title: "Label",
    detail: "Try a few yourself, to see what annotators will.",
    to: "/projects/$name/label",
    action: "Label",
    done: (p: Progress) => p.annotations > p.imported,
  },
  {
    title: "Export",
    detail: "Download every annotation, or one verdict a solution to train on.",
    to: "/projects/$name/data",
    action: "Export",
    done: (p: Progress) => p.exports > 0,
  },
] as const;

/** The steps from an empty project to an export. Hidden once the work is well under way. */
export function Checklist({ progress }: { progress: Progress }): ReactElement | null {
  const name = useProjectName();
  if (progress.exports > 0 || progress.annotations - progress.imported >= 20) return null;
  const next = STEPS.find((step) => !step.done(progress));
  return (
    <Card title="Getting started">
      <ol className="checklist">
        {STEPS.map((step, index) => (
          <li key={step.title}>
            <span className={`checklist-mark tone-${step.done(progress) ? "good" : "plain"}`}>
              {step.done(progress) ? <Check size={14} role="img" aria-label="Done" /> : index + 1}
            </span>
            <div>
              <strong>{step.title}</strong>
              <p className="muted small">{step.detail}</p>
            </div>
            <Link to={step.to} params={{ name }} className={step === next ? "button primary" : "button"}>
              {step.action}
            </Link>
          </li>
        ))}
      </ol>
    </Card>
  );
}
