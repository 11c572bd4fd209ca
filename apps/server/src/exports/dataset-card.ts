import {
  describeExport,
  type ExportOptions,
  type ExportSummary,
  formatCoefficient,
  formatNumber,
  formatPercent,
  formatStatistic,
  PROTOCOL_TRAITS,
  plural,
  type SettingKey,
  settingsSchema,
} from "@stepmark/core";
import type { AgreementReport, ExportErrorRate } from "@stepmark/quality";
import type { Project } from "../store/projects.ts";
import type { ExportTally } from "./tally-export.ts";

interface Facts {
  project: Project;
  options: ExportOptions;
  summary: ExportSummary;
  tally: ExportTally;
  agreement: AgreementReport;
  /** Null unless it is a training export. */
  errors: ExportErrorRate | null;
}

const QUALITY_SETTINGS: SettingKey[] = [
  "overlap",
  "auditShare",
  "maxOverlap",
  "consensus",
  "confidence",
  "secondLook",
  "screening.questions",
  "screening.passMark",
  "gold.share",
  "agreement.solution",
  "agreement.annotator",
  "agreement.project",
];

const COLUMNS =
  "Beside the format's own columns, each row has `sample_id`, `generator`, `images`, and two figures for the verdict that stands for its solution: the annotators' `votes`, and a `confidence`. That is 1 for a reviewer's verdict, its estimated chance under weighted consensus, and otherwise the share of the votes that name its first error. `other_keys` holds, as JSON, whatever has no column.";

const day = (at: number): string => new Date(at).toISOString().slice(0, 10);
const listed = (numbers: Iterable<number>): string => [...numbers].sort((a, b) => a - b).join(", ");
const table = (head: string[], rows: string[][]): string =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

/** A description of one export, in Markdown, to publish beside it. It names nobody. */
export function datasetCard(facts: Facts): string {
  const { project, options, summary, agreement } = facts;
  const { headline, leftOut } = describeExport(summary);
  const content = options.training
    ? "Each record is the verdict that stands for one solution: a reviewer's, else the annotators'."
    : options.counted
      ? "It holds each annotation that counts, whether or not others agreed with it, so it is not cleaned for training."
      : "It holds the annotations as they were made, whatever became of them, so it is not cleaned for training.";
  const chosen = selection(options);
  const isPart = selection({ ...options, split: false }).length > 0;
  const blocks = [
    `# ${project.name.replace(/[\\`*_<>[\]#&]/g, "\\$&")}`,
    `Step-level ratings of model reasoning, from Stepmark on ${day(Date.now())}. ${headline} ${content}`,
    "## Contents",
    table(["What", "Count"], counts(facts)),
    ...(options.dataset ? ["## Columns", COLUMNS] : []),
    "## Error rate",
    errorRate(facts.errors, isPart),
    "## Protocol",
    `\`${project.protocol}\`. ${PROTOCOL_TRAITS[project.protocol].method} A step is positive (1) if it is correct and makes progress, neutral (0) if it is correct but makes none, and otherwise negative (-1).`,
    ...(options.format === "trl"
      ? [
          `Neutral steps are labelled ${options.neutral === "positive"}. Rated alternatives have ${options.alternatives ? "rows of their own" : "no rows"}.`,
        ]
      : []),
    "## Quality settings",
    "As they stood at the export. Screening and hidden gold apply only where the project has such questions, and labels that came from a file were not made under these settings.",
    table(
      ["Setting", "Value", "Meaning"],
      QUALITY_SETTINGS.map((key) => [
        `\`${key}\``,
        String(project.settings[key]),
        settingsSchema.shape[key].description ?? "",
      ]),
    ),
    "## Agreement",
    `Over the whole project, in which ${plural(agreement.sharedSolutions, "solution")} had a verdict from two or more people. Intervals are 95%.`,
    ...(isPart
      ? [
          "This export is only a part of the project. Agreement within that part was not measured, and may differ.",
        ]
      : []),
    table(
      ["Statistic", "Value"],
      [
        ["Same first error", formatStatistic(agreement.firstError, formatPercent, "solution")],
        ["Krippendorff's alpha, nominal", formatStatistic(agreement.alphaNominal, formatCoefficient, "step")],
        ["Krippendorff's alpha, ordinal", formatStatistic(agreement.alphaOrdinal, formatCoefficient, "step")],
        [
          "Krippendorff's alpha, negative against the rest",
          formatStatistic(agreement.alphaNegative, formatCoefficient, "step"),
        ],
      ],
    ),
    ...summary.warnings,
    "## What was left out",
    ...chosen,
    leftOut ?? "Nothing was passed over.",
  ];
  return `${blocks.join("\n\n")}\n`;
}

function errorRate(errors: Facts["errors"], isPart: boolean): string {
  if (!errors) return "It was not measured: only a training export has one.";
  const { rate, undecided, uncovered } = errors;
  if (rate.value === null) return `It was not measured. ${rate.why}`;
  return [
    `An estimated ${formatPercent(rate.value)} of the verdicts are wrong (95% interval ${formatPercent(rate.low)} to ${formatPercent(rate.high)}), from ${plural(rate.n, "spot check")}.`,
    "A reviewer labelled uniformly drawn solutions blind, and a second reviewer decided each difference. The errors that this found are corrected here.",
    undecided > 0 && `The interval allows for ${plural(undecided, "difference")} still undecided.`,
    uncovered > 0 &&
      `It allows for any rate in the ${plural(uncovered, "solution")} finished since the last check.`,
    isPart && "The figure is for the project's whole training set, of which this is a part.",
    "Errors that annotators and reviewers share stay unseen, so the true rate may be higher.",
  ]
    .filter(Boolean)
    .join(" ");
}

function counts({ tally, options, summary }: Facts): string[][] {
  const numbers: [string, number][] = [
    ["Problems", tally.problems.size],
    ["Solutions", tally.solutions.size],
    [options.training ? "Verdicts" : "Annotations", tally.annotations],
    ["With an error", tally.endings.found_error],
    ["With no error", tally.endings.solution],
    ["Given up, or a bad problem", tally.endings.give_up + tally.endings.bad_problem],
    ["Model-labelled", tally.modelAnnotations],
    ["Positive steps", tally.ratings[1]],
    ["Neutral steps", tally.ratings[0]],
    ["Negative steps", tally.ratings[-1]],
  ];
  if (!options.training) {
    const { held, discarded, replaced } = summary.uncounted.included;
    numbers.push(["Held", held], ["Discarded", discarded], ["Replaced by a relabel", replaced]);
    // Not for training, where a majority's record has one labeler that stands for several people.
    numbers.push(["Labelers", tally.labelers.size]);
  }
  const spans = [
    ["Generations", listed(tally.generations)],
    ["Guidelines versions", listed(tally.guidelinesVersions)],
    ["Timestamps", tally.first <= tally.last ? `${day(tally.first)} to ${day(tally.last)}` : ""],
  ];
  return [
    ...numbers.map(([what, count]) => [what, formatNumber(count)]),
    ...spans.filter(([, value]) => value),
  ];
}

function selection({
  generation,
  annotator,
  from,
  to,
  guidelinesVersion,
  minConfidence,
  side,
  split,
  testShare,
  seed,
}: ExportOptions): string[] {
  const filters = [
    generation && `generation ${listed(generation)}`,
    annotator && `the work of ${plural(annotator.length, "chosen annotator")}`,
    minConfidence && `a confidence of at least ${minConfidence}, or a reviewer's verdict`,
    from && `from ${from}`,
    to && `up to ${to}`,
    guidelinesVersion && `guidelines version ${listed(guidelinesVersion)}`,
  ].filter(Boolean);
  return [
    ...(filters.length > 0 ? [`Filters: ${filters.join("; ")}.`] : []),
    ...(split
      ? [
          `It is split by problem, with a test share of ${testShare} and the seed ${seed}. No problem is on both sides.`,
        ]
      : []),
    ...(side
      ? [
          `This is the ${side} side of a split by problem, with a test share of ${testShare} and the seed ${seed}. No problem is on both sides.`,
        ]
      : []),
  ];
}
