import { z } from "zod";
import { jobSchema } from "./jobs.ts";
import { done, nameSchema, type Routes } from "./route.ts";

export const lifecycleRoutes = {
  "PUT /projects/{name}/name": {
    summary: "Rename a project, which changes its addresses",
    access: "manager",
    body: z.strictObject({ name: nameSchema }),
    response: z.object({ name: z.string() }),
  },
  "PUT /projects/{name}/archived": {
    summary: "Archive a project, so that it gives out no tasks, or restore it",
    access: "manager",
    body: z.strictObject({ archived: z.boolean() }),
    response: done,
  },
  "POST /projects/{name}/deletion": {
    summary:
      "Delete a project and all that it holds, for good. Asking again finishes a deletion that stopped",
    access: "manager",
    body: z.strictObject({ confirm: z.string().describe("The project's name") }),
    response: jobSchema,
    jobResult: z.object({ name: z.string() }),
  },
  "DELETE /projects/{name}/unused": {
    summary:
      "Take back a project that was created for an import that stored nothing. One that anyone has used or changed stays",
    access: "manager",
    response: done,
  },
  "GET /projects/{name}/deletion": {
    summary: "The name that a project had, if its deletion has begun",
    access: "manager",
    response: z.object({ formerName: z.string().nullable() }),
  },
} satisfies Routes;
