import { z } from "zod";
import { done, moment, type Routes } from "./route.ts";

const guidelinesSchema = z.object({ version: z.int(), text: z.string(), createdAt: moment });
export type Guidelines = z.infer<typeof guidelinesSchema>;

export const guidelinesRoutes = {
  "GET /projects/{name}/guidelines": {
    summary: "The guidelines in Markdown: the current version, or the one asked for",
    access: "annotator",
    query: z.strictObject({ version: z.coerce.number().int().min(1).optional() }),
    response: guidelinesSchema,
  },
  "PUT /projects/{name}/guidelines": {
    summary: "Publish a new version. `basedOn` guards against overwriting someone else's edit",
    access: "manager",
    body: z.strictObject({ text: z.string().trim().min(1).max(200_000), basedOn: z.int().optional() }),
    response: guidelinesSchema.extend({ goldToConfirm: z.int() }),
  },
  "PUT /projects/{name}/guidelines/seen": {
    summary: "Record that the caller has read a version",
    access: "annotator",
    body: z.strictObject({ version: z.int().min(1) }),
    response: done,
  },
} satisfies Routes;
