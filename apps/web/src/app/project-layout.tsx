import { formatNumber, isAtLeast } from "@stepmark/core";
import { Link, Navigate, Outlet, useMatchRoute } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { NewNameLink } from "../components/new-name-link.tsx";
import { Page } from "../components/page.tsx";
import { Empty } from "../components/states.tsx";
import { TopBar } from "../components/top-bar.tsx";
import { isRenamed } from "../lib/api.ts";
import { useProjectName, useRole } from "../lib/project.ts";
import { useApi } from "../lib/queries.ts";
import { ProjectJobs } from "./project-jobs.tsx";

const PAGES = [
  { to: "/projects/$name", title: "Overview" },
  { to: "/projects/$name/solutions", title: "Solutions" },
  { to: "/projects/$name/gold", title: "Gold" },
  { to: "/projects/$name/quality", title: "Quality" },
  { to: "/projects/$name/review", title: "Review" },
  { to: "/projects/$name/models", title: "Models" },
  { to: "/projects/$name/people", title: "People" },
  { to: "/projects/$name/time", title: "Time" },
  { to: "/projects/$name/data", title: "Import and export" },
  { to: "/projects/$name/guidelines", title: "Guidelines" },
  { to: "/projects/$name/settings", title: "Settings" },
  { to: "/projects/$name/log", title: "Audit log" },
] as const;

/** The layout of a project's admin pages. Reviewers see only Review, and annotators are sent to labelling. */
export function ProjectLayout(): ReactElement {
  const name = useProjectName();
  const role = useRole();
  const params = { name };
  const inReview = useMatchRoute()({ to: "/projects/$name/review", fuzzy: true });
  const review = useApi("GET /projects/{name}/review", params, {
    // For a name that they do not know, the refusal says whether it was one of their projects'.
    enabled: role !== "annotator",
  });

  if (role === "annotator") return <Navigate to="/projects/$name/label" params={params} replace />;
  if (role === "reviewer" && !inReview)
    return <Navigate to="/projects/$name/review" params={params} replace />;
  if (role === null) {
    return (
      <>
        <TopBar />
        <Page title="Not found">
          {isRenamed(review.error) ? (
            <Empty title={review.error.message} action={<NewNameLink error={review.error} />} />
          ) : (
            <Empty
              title={`You have no project called ${name}`}
              action={<Link to="/">Go to your projects</Link>}
            />
          )}
        </Page>
      </>
    );
  }
  return (
    <>
      <TopBar place={<span>{name}</span>}>
        <Link to="/projects/$name/label" params={params} className="button">
          Start labelling
        </Link>
      </TopBar>
      <div className="with-sidebar">
        <div className="sidebar">
          <nav aria-label="Project">
            {PAGES.filter(({ title }) => isAtLeast(role, "manager") || title === "Review").map(
              ({ to, title }) => (
                <Link
                  key={to}
                  to={to}
                  params={params}
                  activeOptions={{ exact: title === "Overview", includeSearch: false }}
                >
                  {title}
                  {title === "Review" && !!review.data?.total && (
                    <span className="muted">{formatNumber(review.data.total)}</span>
                  )}
                </Link>
              ),
            )}
          </nav>
        </div>
        <div>
          {isAtLeast(role, "manager") && <ProjectJobs />}
          <Outlet key={name} />
        </div>
      </div>
    </>
  );
}
