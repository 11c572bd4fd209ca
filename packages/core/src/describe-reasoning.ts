import type { QualityReport, ReasoningReport } from "./api/quality.ts";
import type { Statistic } from "./statistic.ts";
import { plural } from "./wording.ts";

/** The agreement on links and tags, as named rows for a table. */
export function linkAndTagMeasures({
  links,
  tags,
}: QualityReport["agreement"]): { name: string; statistic: Statistic }[] {
  return [
    ...(links
      ? [
          { name: "Alpha, new error or following", statistic: links.follows },
          { name: "Alpha, corrected or not", statistic: links.corrected },
        ]
      : []),
    ...tags.map(({ tag, alpha }) => ({ name: `Alpha, tag: ${tag}`, statistic: alpha })),
  ];
}

/** Sentences on the solutions that a generator's figures leave out. */
export function describeUncounted({
  withoutLinks,
  withoutTags,
}: ReasoningReport["generators"][number]): string[] {
  return [
    withoutLinks > 0 && `Errors leave out ${plural(withoutLinks, "solution")} with links missing or tied.`,
    withoutTags > 0 && `Tags leave out ${plural(withoutTags, "solution")} labelled without them.`,
  ].filter((sentence) => sentence !== false);
}
