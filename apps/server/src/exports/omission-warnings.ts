import { type AnnotationRecord, describeLinksAndTags, plural, type SolutionRecord } from "@stepmark/core";
import type { Omission } from "@stepmark/formats";

const OMISSIONS: Record<Omission, { affects: (annotation: AnnotationRecord) => boolean; warning: string }> = {
  kinds: {
    affects: ({ kind }) => ["gold", "screening", "practice"].includes(kind),
    warning:
      "an answer to gold or screening, which this format does not mark. To train, export only what is fit to train on (--training).",
  },
  marks: {
    affects: ({ labels }) =>
      labels.steps.some(({ rating: _, comment: __, ...marks }) => Object.values(marks).some(Boolean)),
    warning:
      "alternatives, flags or further answers on a step, which this format has no place for. The Stepmark and CSV formats keep them.",
  },
  remarks: {
    affects: ({ labels: { steps, reason, outcome } }) =>
      Boolean(reason || outcome) ||
      steps.some(
        (step) =>
          step.unsure ||
          step.comment ||
          step.rubric ||
          step.severity ||
          step.issues ||
          step.bulk ||
          describeLinksAndTags(step).length > 0,
      ),
    warning:
      "flags, comments, reasons or further answers, which this format has no place for. The Stepmark and CSV formats keep them.",
  },
};

/** Counts the records that hold something the format cannot express, and words a warning for each kind. */
export function trackOmissions(omissions: readonly Omission[]): {
  add: (record: SolutionRecord) => void;
  warnings: () => string[];
} {
  const tracked = omissions.map((omission) => ({ ...OMISSIONS[omission], count: 0 }));
  return {
    add({ annotations }) {
      for (const loss of tracked) if (annotations.some(loss.affects)) loss.count++;
    },
    warnings: () =>
      tracked
        .filter(({ count }) => count > 0)
        .map(({ count, warning }) => `${plural(count, "record has", "records have")} ${warning}`),
  };
}
