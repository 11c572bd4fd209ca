import {
  capitalised,
  type DescribedJob,
  describeExport,
  type ExportSummary,
  type ImportSummary,
  type JobKind,
} from "@stepmark/core";
import { useLocation } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { JobProgress } from "../components/job-progress.tsx";
import { Notice } from "../components/notice.tsx";
import { ImportOutcome } from "../features/data/import-outcome.tsx";
import { followedJobs, useJobsOnPage } from "../lib/followed-jobs.ts";
import { useProjectName } from "../lib/project.ts";
import { useApi, usePolledJob } from "../lib/queries.ts";

/** What each kind of job is called. Null for those that Stepmark starts by itself: the pages that wait for them say so. */
const JOB_NAMES: Record<JobKind, string | null> = {
  import: "import",
  export: "export",
  changes: "update of solutions",
  undo: "undo",
  deletion: "deletion",
  selection: "selection",
  run: "run",
  promotion: "promotion to gold",
  report: null,
  indexing: null,
  preview: null,
  cleanup: null,
  weights: null,
};

/** The jobs that were left running, on any page or by anyone, each to its end. They are looked up anew on each page. */
export function ProjectJobs(): ReactElement {
  return <JobList key={useLocation().pathname} />;
}

function JobList(): ReactElement {
  const name = useProjectName();
  const [followed] = useState(() => followedJobs(name));
  const { data: running = [] } = useApi(
    "GET /projects/{name}/jobs",
    { name, query: { state: "running", preview: false } },
    { staleTime: "static", gcTime: 0 },
  );
  const ids = new Set([...followed, ...running.flatMap(({ id, kind }) => (JOB_NAMES[kind] ? id : []))]);
  const onPage = useJobsOnPage();
  return (
    <section className="project-jobs stack" aria-label="Jobs">
      {[...ids].map((id) => !onPage.includes(id) && <LeftJob key={id} id={id} />)}
    </section>
  );
}

function LeftJob({ id }: { id: string }): ReactElement | null {
  const job = usePolledJob(id);
  const name = job && JOB_NAMES[job.kind];
  if (!job || !name || job.preview) return null;
  const title = job.fileName ? `${name} of ${job.fileName}` : name;
  if (job.state === "running") {
    return (
      <div className="card">
        <h2 className="eyebrow">
          {capitalised(title)}, started by {job.actor}
        </h2>
        <JobProgress job={job} />
      </div>
    );
  }
  if (job.state === "failed") {
    return (
      <Notice tone="bad" title={`The ${title} failed.`}>
        {job.error?.message}
      </Notice>
    );
  }
  if (job.state === "cancelled") return <Notice tone="plain" title={`The ${title} was cancelled.`} />;
  return <Outcome job={job} />;
}

function Outcome({ job: { kind, result } }: { job: DescribedJob }): ReactElement {
  if (kind === "import") return <ImportOutcome summary={result as ImportSummary} />;
  if (kind !== "export") return <Notice tone="plain" title={`The ${JOB_NAMES[kind]} has finished.`} />;
  const summary = result as ExportSummary;
  return (
    <Notice tone={summary.warnings.length > 0 ? "warn" : "good"} title={describeExport(summary).headline}>
      {[...summary.warnings, "The file is listed under Import and export."].join("\n")}
    </Notice>
  );
}
