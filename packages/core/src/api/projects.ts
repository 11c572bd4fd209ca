import { z } from "zod";
import { PRESET_NAMES } from "../presets.ts";
import { settingsSchema } from "../settings.ts";
import { FINISH_REASONS, PROTOCOLS, SOLUTION_STATES } from "../vocabulary.ts";
import { moment, nameSchema, type Routes } from "./route.ts";

const projectSchema = z.object({
  name: z.string(),
  protocol: z.enum(PROTOCOLS),
  preset: z.enum(PRESET_NAMES).nullable().describe("The preset that it was created with"),
  settings: settingsSchema,
  createdAt: moment,
  archivedAt: moment.nullable(),
});
export type ProjectView = z.infer<typeof projectSchema>;

const stateCounts = z.record(z.enum(SOLUTION_STATES), z.int());
export type StateCounts = z.infer<typeof stateCounts>;

const progressSchema = z.object({
  solutions: z.int(),
  states: stateCounts,
  /** Assignments that people hold now. */
  leased: z.int(),
  annotations: z.int(),
  imported: z.int(),
  finishReasons: z.record(z.enum(FINISH_REASONS), z.int()),
  members: z.int(),
  exports: z.int(),
});
export type Progress = z.infer<typeof progressSchema>;

const auditEntrySchema = z.object({
  id: z.int(),
  at: moment,
  actor: z.string(),
  topic: z.string(),
  summary: z.string(),
  detail: z.record(z.string(), z.unknown()).nullable(),
});

export const projectRoutes = {
  "GET /projects": {
    summary: "All projects, with their solutions counted by state",
    access: "admin",
    response: z.array(projectSchema.extend({ states: stateCounts })),
  },
  "POST /projects": {
    summary: "Create a project",
    access: "admin",
    body: z.strictObject({
      name: nameSchema,
      protocol: z.enum(PROTOCOLS).optional().describe("Default: the preset's, else first-error"),
      preset: z
        .enum(PRESET_NAMES)
        .optional()
        .describe("Starting values for the protocol, settings and guidelines"),
    }),
    response: projectSchema,
  },
  "GET /projects/{name}": {
    summary: "A project and its settings",
    access: "manager",
    response: projectSchema,
  },
  "PATCH /projects/{name}/settings": {
    summary: "Change some settings",
    access: "manager",
    body: settingsSchema.partial().extend({
      basedOn: settingsSchema
        .partial()
        .optional()
        .describe("The values that the caller saw. If one has changed since, nothing is saved"),
    }),
    response: projectSchema,
  },
  "GET /projects/{name}/setting-choices": {
    summary: "The names that the settings `model` and `suggestions.scorer` can take",
    access: "manager",
    response: z.object({
      models: z.array(z.string()),
      scorers: z.array(z.string()),
      unscoredGold: z
        .int()
        .describe("Hidden gold that keeps the chosen scorer's suggestions from being shown"),
    }),
  },
  "GET /projects/{name}/progress": {
    summary: "How far the work has come",
    access: "manager",
    response: progressSchema,
  },
  "GET /projects/{name}/audit-log": {
    summary: "Who changed what, newest first, 50 entries at a time",
    access: "manager",
    query: z.strictObject({ before: z.coerce.number().int().optional() }),
    response: z.object({ entries: z.array(auditEntrySchema), next: z.int().nullable() }),
  },
} satisfies Routes;
