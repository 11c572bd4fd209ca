import type { Progress, ProjectView } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { Check } from "lucide-react";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { useApi } from "../../lib/queries.ts";
import { FIRST_STEPS } from "./first-steps.ts";
import "./checklist.css";

/** The steps from an empty project to its first export. Without a preset, they go once the work is well under way. */
export function Checklist({
  project,
  progress,
}: {
  project: ProjectView;
  progress: Progress;
}): ReactElement | null {
  const { name, preset } = project;
  const shown = progress.exports === 0 && (!!preset || progress.annotations - progress.imported < 20);
  const ask = { enabled: shown && !!preset };
  const achieved = {
    ...progress,
    spotChecked:
      typeof useApi("GET /projects/{name}/review", { name }, ask).data?.errorRate.value === "number",
    scored: !!useApi("GET /projects/{name}/scorers", { name }, ask).data?.length,
    guidelinesEdited: (useApi("GET /projects/{name}/guidelines", { name }, ask).data?.version ?? 1) > 1,
  };
  if (!shown) return null;
  const steps = FIRST_STEPS[preset ?? "none"];
  const next = steps.find((step) => !step.done(achieved) && !step.skippable);
  return (
    <Card title="Getting started">
      <ol className="checklist">
        {steps.map((step, index) => (
          <li key={step.title}>
            <span className={`checklist-mark tone-${step.done(achieved) ? "good" : "plain"}`}>
              {step.done(achieved) ? <Check size={14} role="img" aria-label="Done" /> : index + 1}
            </span>
            <div>
              <strong>{step.title}</strong>
              <p className="muted small">{step.detail}</p>
            </div>
            <Link
              to={step.to}
              params={{ name }}
              search={step.search}
              className={step === next ? "button primary" : "button"}
            >
              {step.action}
            </Link>
          </li>
        ))}
      </ol>
    </Card>
  );
}
