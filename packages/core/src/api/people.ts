import { z } from "zod";
import { ANNOTATOR_STATUSES, ROLES } from "../vocabulary.ts";
import { prolificIdsSchema } from "./crowds.ts";
import { done, moment, nameSchema, type Routes } from "./route.ts";

const invitationsSchema = z.object({
  people: z.array(
    z.object({
      name: z.string(),
      link: z.string(),
      /** False where the link is an ordinary address: they have joined already, or a manager named an existing account. */
      oneTime: z.boolean(),
      token: z.string().optional(),
      formerRole: z.enum(ROLES).optional().describe("Where this has changed their role"),
      resetFor: z
        .string()
        .optional()
        .describe(
          "Where the account was reset: the manager who had its first link, and lacks its new rights",
        ),
    }),
  ),
  warning: z.string().nullable(),
});
export type Invitations = z.infer<typeof invitationsSchema>;

export const inviteSchema = z.strictObject({
  names: z.array(nameSchema).min(1).max(1000),
  role: z
    .enum(ROLES)
    .optional()
    .describe("The default is annotator. An admin loses that role only if another is named"),
  changeRoles: z
    .boolean()
    .default(true)
    .describe("If false, an invitation that would change someone's role, or reset their account, is refused"),
  withToken: z.boolean().default(false),
});

const personSchema = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  /** The UUID that stands for this person in exports. */
  labeler: z.string(),
  account: z.enum(["invited", "ready", "disabled"]),
  lastSeenAt: moment.nullable(),
  status: z.enum(ANNOTATOR_STATUSES).optional().describe("An annotator's, apart from warnings"),
  prolific: prolificIdsSchema.optional(),
});
export type Person = z.infer<typeof personSchema>;

export const peopleRoutes = {
  "GET /projects/{name}/people": {
    summary: "The project's members, and all admins",
    access: "manager",
    response: z.array(personSchema),
  },
  "POST /projects/{name}/people": {
    summary: "Invite people, or give those who have an account this role",
    access: "manager",
    body: inviteSchema,
    response: invitationsSchema,
  },
  "DELETE /projects/{name}/people/{person}": {
    summary: "Take someone off the project. Their leases are freed and their labels kept",
    access: "manager",
    response: done,
  },
  "PATCH /people/{person}": {
    summary: "Disable or enable an account. Disabling frees the person's leases and keeps their labels",
    access: "admin",
    body: z.strictObject({ disabled: z.boolean() }),
    response: done,
  },
  "POST /people/{person}/reset": {
    summary: "Revoke someone's password, sign-ins and tokens, and make a new one-time link",
    access: "admin",
    response: invitationsSchema,
  },
} satisfies Routes;
