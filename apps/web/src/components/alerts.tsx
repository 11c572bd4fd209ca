import type { Alert } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { useProjectName } from "../lib/project.ts";
import { useApi } from "../lib/queries.ts";
import { Notice } from "./notice.tsx";

const GO = { gold: "Open Gold", quality: "Open Quality", review: "Review them", people: "Open People" };

interface AlertsProps {
  /** Shows only the alerts that are acted on from this page. */
  page?: Alert["page"];
  /** Further actions for an alert. */
  actions?: (alert: Alert) => ReactNode;
}

/** Alerts that need the admin's decision, each with its actions beside it. */
export function Alerts({ page, actions }: AlertsProps): ReactElement {
  const name = useProjectName();
  const alerts = useApi("GET /projects/{name}/alerts", { name }, { refetchInterval: 5000 }).data ?? [];
  const link = ({ person, page: target }: Alert): ReactNode => {
    if (person) {
      return (
        <Link to="/projects/$name/quality/$person" params={{ name, person }} className="button">
          See the evidence
        </Link>
      );
    }
    return (
      !page && (
        <Link to={`/projects/$name/${target}`} params={{ name }} className="button">
          {GO[target]}
        </Link>
      )
    );
  };
  return (
    <>
      {alerts
        .filter((alert) => !page || alert.page === page)
        .map((alert) => (
          <Notice
            key={alert.title}
            tone={alert.tone}
            title={alert.title}
            actions={
              <>
                {link(alert)}
                {actions?.(alert)}
              </>
            }
          >
            {alert.detail}
          </Notice>
        ))}
    </>
  );
}
