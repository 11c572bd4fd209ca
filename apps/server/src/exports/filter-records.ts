import { hash } from "node:crypto";
import {
  type AnnotationRecord,
  DAY_MS,
  type ExportOptions,
  momentOf,
  type SolutionRecord,
  UserError,
} from "@stepmark/core";
import { annotations, type Db, users, visible } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import type { Project } from "../store/projects.ts";
import { findUser } from "../store/users.ts";

/** Each returns the part of a record that the export's filters let through, or null. */
export interface Filter {
  annotated(record: SolutionRecord): SolutionRecord | null;
  /** A verdict is never worked out again from some of its votes. It is as old as the newest of them. */
  consensus(record: SolutionRecord, votes: AnnotationRecord[]): SolutionRecord | null;
}

function labelerOf(db: Db, project: Project, annotator: string): string {
  const imported = (): string | undefined =>
    db
      .select({ labeler: annotations.labeler })
      .from(annotations)
      .where(
        and(eq(annotations.projectId, project.id), eq(annotations.labeler, annotator), visible(annotations)),
      )
      .limit(1)
      .get()?.labeler;
  const person = findUser(db, annotator) ?? db.select().from(users).where(eq(users.labeler, annotator)).get();
  const labeler = person?.labeler ?? imported();
  if (labeler) return labeler;
  throw new UserError(
    "not-found",
    `"${annotator}" is neither a person's name nor a labeler of this project. Check the name on the People page.`,
    404,
  );
}

export function createFilter(db: Db, project: Project, options: ExportOptions): Filter {
  const { generation, annotator, from, to, guidelinesVersion } = options;
  const labelers = annotator?.map((each) => labelerOf(db, project, each));
  const start = from ? Date.parse(from) : Number.NEGATIVE_INFINITY;
  const end = to ? Date.parse(to) + DAY_MS : Number.POSITIVE_INFINITY;
  if (start >= end) throw new UserError("invalid", `The first day, ${from}, is after the last, ${to}.`);

  const within = (wanted: number[] | undefined, value: number | null): boolean =>
    !wanted || (value !== null && wanted.includes(value));
  const byThem = ({ labeler }: AnnotationRecord): boolean => labelers?.includes(labeler) ?? true;
  const madeThen = (annotation: AnnotationRecord, record: SolutionRecord): boolean => {
    const at = from || to ? (momentOf(annotation.timestamp) ?? Number.NaN) : 0;
    return (
      at >= start &&
      at < end &&
      within(generation, annotation.generation ?? record.generation) &&
      within(guidelinesVersion, annotation.guidelinesVersion)
    );
  };
  const needsAnnotation = Boolean(annotator || from || to || guidelinesVersion);

  return {
    annotated(record) {
      const kept = record.annotations.filter((each) => byThem(each) && madeThen(each, record));
      if (kept.length === 0 && (needsAnnotation || !within(generation, record.generation))) return null;
      if (kept.length === record.annotations.length) return record;
      const { consensus: _, ...rest } = record;
      return { ...rest, annotations: kept };
    },
    consensus(record, votes) {
      const newest = votes.at(-1);
      return newest && votes.some(byThem) && madeThen(newest, record) ? record : null;
    },
  };
}

/** A problem's side follows from its text and the seed alone, so it stays there as the project grows. */
export function sideOf(problem: string, { seed, testShare }: ExportOptions): "train" | "test" {
  const draw = hash("sha256", `${seed}\n${problem}`, "buffer").readUInt32BE(0) / 2 ** 32;
  return draw < testShare ? "test" : "train";
}
