import { z } from "zod";
import { SETTING_HELP as HELP } from "./setting-help.ts";

const share = z.number().min(0).max(1);
const minutes = z.number().positive().max(10_080);
/** Each name gets a digit key, so there are at most as many as keys are free. */
const namesUpTo = (most: number) =>
  z
    .array(z.string().trim().min(1).max(40))
    .max(most)
    .refine((list) => new Set(list).size === list.length, "must not repeat a name");
const names = namesUpTo(9);

export const settingsSchema = z.strictObject({
  overlap: z.int().min(1).max(50).describe(HELP.overlap),
  auditShare: share.describe(HELP.auditShare),
  maxOverlap: z.int().min(1).max(50).describe(HELP.maxOverlap),
  consensus: z.enum(["majority", "weighted"]).describe(HELP.consensus),
  confidence: z.number().min(0).max(0.999).describe(HELP.confidence),
  secondLook: z.boolean().describe(HELP.secondLook),
  maxTasksPerPerson: z.int().min(0).max(100_000).describe(HELP.maxTasksPerPerson),
  bulkRating: z.boolean().describe(HELP.bulkRating),
  leaseMinutes: minutes.describe(HELP.leaseMinutes),
  idleMinutes: minutes.describe(HELP.idleMinutes),
  "screening.questions": z.int().min(1).max(500).describe(HELP["screening.questions"]),
  "screening.passMark": share.describe(HELP["screening.passMark"]),
  "screening.showAnswers": z.boolean().describe(HELP["screening.showAnswers"]),
  "screening.acceptFrom": z
    .array(z.string().trim().min(1).max(80))
    .max(50)
    .describe(HELP["screening.acceptFrom"]),
  "gold.share": share.describe(HELP["gold.share"]),
  "gold.feedbackBatch": z.int().min(0).max(1000).describe(HELP["gold.feedbackBatch"]),
  "agreement.solution": share.describe(HELP["agreement.solution"]),
  "agreement.annotator": share.describe(HELP["agreement.annotator"]),
  "agreement.project": z.number().min(-1).max(1).describe(HELP["agreement.project"]),
  "require.alternatives": z.boolean().describe(HELP["require.alternatives"]),
  "require.writtenStep": z.boolean().describe(HELP["require.writtenStep"]),
  model: z.string().max(200).describe(HELP.model),
  "model.candidates": z.int().min(1).max(9).describe(HELP["model.candidates"]),
  "suggestions.scorer": z.string().max(200).describe(HELP["suggestions.scorer"]),
  "everyStep.rubric": names.describe(HELP["everyStep.rubric"]),
  "everyStep.severity": z.boolean().describe(HELP["everyStep.severity"]),
  "everyStep.issues": names.describe(HELP["everyStep.issues"]),
  "everyStep.outcome": z.boolean().describe(HELP["everyStep.outcome"]),
  "everyStep.links": z.boolean().describe(HELP["everyStep.links"]),
  "everyStep.tags": namesUpTo(6).describe(HELP["everyStep.tags"]),
});
export type Settings = z.infer<typeof settingsSchema>;
export type SettingKey = keyof Settings;

/** The settings that say whether a solution's annotations are enough for a verdict. */
export const verdictSettingsSchema = settingsSchema
  .pick({ overlap: true, secondLook: true, confidence: true, "agreement.solution": true })
  .partial();

/** What a solution brings from another project: its settings there, and what cannot be worked out from its annotations. */
export const carriedRulesSchema = verdictSettingsSchema.extend({
  /** What that project's weights made of its votes, or null for a tie. It stands until there is another vote. */
  weighed: z
    .object({
      votes: z.int().min(1),
      leader: z
        .object({ negative: z.array(z.int().min(0)), confidence: z.number().min(0).max(1) })
        .nullable(),
    })
    .optional(),
  reviewAsked: z.literal(true).optional(),
});
export type CarriedRules = z.infer<typeof carriedRulesSchema>;
export type VerdictSettings = z.infer<typeof verdictSettingsSchema>;
export const VERDICT_SETTINGS = verdictSettingsSchema.keyof().options;

export const DEFAULT_SETTINGS: Settings = {
  overlap: 1,
  auditShare: 0.1,
  maxOverlap: 3,
  consensus: "majority",
  confidence: 0,
  secondLook: true,
  maxTasksPerPerson: 0,
  bulkRating: false,
  leaseMinutes: 30,
  idleMinutes: 5,
  "screening.questions": 30,
  "screening.passMark": 0.75,
  "screening.showAnswers": false,
  "screening.acceptFrom": [],
  "gold.share": 0.1,
  "gold.feedbackBatch": 10,
  "agreement.solution": 0.66,
  "agreement.annotator": 0.5,
  "agreement.project": 0.667,
  "require.alternatives": false,
  "require.writtenStep": false,
  model: "",
  "model.candidates": 4,
  "suggestions.scorer": "",
  "everyStep.rubric": [],
  "everyStep.severity": false,
  "everyStep.issues": [],
  "everyStep.outcome": false,
  "everyStep.links": false,
  "everyStep.tags": [],
};
