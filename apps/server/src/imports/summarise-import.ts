import { buildsPaths, formatNumber, type ImportSummary, plural, stopsAtError } from "@stepmark/core";
import type { OpenedFile } from "@stepmark/formats";
import { sql } from "drizzle-orm";
import type { Project } from "../store/projects.ts";
import { activeQuestions } from "../store/screening-questions.ts";
import { IMPORT_WARNINGS, type ImportRun } from "./import-run.ts";

type Destinations = Pick<ImportSummary, "queued" | "labelled" | "pooled" | "gold">;

/** Where the solutions that an import adds or moves will be once it is published. */
export function countDestinations({ db, origin: { importId } }: ImportRun): Destinations {
  const rows = db.all<{ destination: keyof Destinations | null; n: number }>(sql`
    with touched as (
      select id from solutions where import_id = ${importId}
      union select solution_id from pending_changes where import_id = ${importId}
    )
    select case
        when p.change -> 'gold' is not null then 'gold'
        when coalesce(p.change ->> 'placement', iif(s.import_id = ${importId}, s.placement, null)) = 'queue' then 'queued'
        when exists (select 1 from annotations a where a.solution_id = s.id and +a.import_id = ${importId} and a.kind <> 'model') then 'labelled'
        when s.import_id = ${importId} then 'pooled'
      end as destination, count(*) as n
    from touched join solutions s on s.id = touched.id
    left join pending_changes p on p.solution_id = s.id and +p.import_id = ${importId}
    group by destination
  `);
  const counted = (destination: keyof Destinations): number =>
    rows.find((row) => row.destination === destination)?.n ?? 0;
  return {
    queued: counted("queued"),
    labelled: counted("labelled"),
    pooled: counted("pooled"),
    gold: counted("gold"),
  };
}

export function protocolWarning(project: Project, file: OpenedFile): string | null {
  if (stopsAtError(file.protocol) || !stopsAtError(project.protocol) || buildsPaths(project.protocol))
    return null;
  return "This file holds agent traces or work rated at every step, but this project stops at the first error, so later steps go unrated. To rate them all, import it into a project with the every-step protocol.";
}

export function describeImportWarnings({ warnings }: ImportRun): string[] {
  return [...warnings].map(([warning, count]) => `${plural(count, "record")} ${IMPORT_WARNINGS[warning]}`);
}

/** Nobody can be screened, and so nobody new can work, until the exam has all its questions. */
export function examShortfall({ db, project, options }: ImportRun, added: number): string[] {
  if (options.as !== "screening" || added === 0) return [];
  const [needed, bank] = [
    project.settings["screening.questions"],
    activeQuestions(db, project.id, "screening").length + added,
  ];
  return bank < needed
    ? [
        `The exam has ${plural(needed, "question")}, and this makes ${formatNumber(bank)}. Import more, or shorten the exam in Settings.`,
      ]
    : [];
}
