import { z } from "zod";
import { completionCodesSchema, completionSchema } from "../completion-codes.ts";
import { meSchema } from "./accounts.ts";
import { done, moment, type Routes } from "./route.ts";

export const joinLinkTermsSchema = z.strictObject({
  consent: z
    .string()
    .trim()
    .min(1, "must not be empty")
    .max(50_000)
    .describe("What people agree to, in Markdown"),
  maxPeople: z.int().min(1).max(100_000),
  expiresAt: moment.int(),
  completionCodes: completionCodesSchema.nullable().default(null).describe("For a study on Prolific"),
});
export type JoinLinkTerms = z.infer<typeof joinLinkTermsSchema>;

const joinLinkSchema = z.object({
  ...joinLinkTermsSchema.shape,
  url: z.string().describe("With completion codes, it has Prolific's placeholders for the three ids"),
  joined: z.int(),
  warning: z.string().nullable(),
});
export type JoinLinkView = z.infer<typeof joinLinkSchema>;

export const prolificIdsSchema = z.object({
  participantId: z.string().nullable(),
  studyId: z.string().nullable(),
  submissionId: z.string().nullable(),
});
export type ProlificIds = z.infer<typeof prolificIdsSchema>;

const id = z
  .string()
  .toLowerCase()
  .regex(/^[\w-]{1,64}$/, "is not an id from Prolific. Open the study from there again")
  .optional();
const arrivalSchema = z.strictObject({
  secret: z.string().max(100),
  participantId: id,
  studyId: id,
  submissionId: id,
});
export type Arrival = z.infer<typeof arrivalSchema>;

const personalLink = z.string().describe("It opens the account in another browser. It is shown this once");

export const crowdRoutes = {
  "GET /projects/{name}/join-link": {
    summary: "The link by which people join without an invitation, if there is one",
    access: "manager",
    response: z.object({ link: joinLinkSchema.nullable() }),
  },
  "PUT /projects/{name}/join-link": {
    summary: "Make the join link, or change its terms and keep its address",
    access: "manager",
    body: joinLinkTermsSchema.extend({
      basedOn: joinLinkTermsSchema
        .nullable()
        .optional()
        .describe("The terms that the caller saw. If they have changed since, nothing is saved"),
    }),
    response: joinLinkSchema,
  },
  "DELETE /projects/{name}/join-link": {
    summary: "Revoke the join link. Those who have joined stay",
    access: "manager",
    response: done,
  },
  "POST /join/check": {
    summary: "What a join link asks people to read and agree to",
    access: "public",
    body: arrivalSchema,
    response: z.object({
      project: z.string(),
      consent: z.string(),
      guidelines: z.string(),
      signedIn: z.object({ name: z.string(), participant: z.boolean(), onProject: z.boolean() }).nullable(),
    }),
  },
  "POST /join": {
    summary: "Agree, join the project and sign in. A browser that has joined goes on as before",
    access: "public",
    requestsAMinute: 30,
    body: arrivalSchema.extend({ consent: z.literal(true) }),
    response: z.object({ me: meSchema, personalLink: personalLink.nullable() }),
  },
  "POST /join/decline": {
    summary: "Refuse consent. Nothing is stored",
    access: "public",
    body: arrivalSchema,
    response: z.object({ completion: completionSchema.nullable() }),
  },
  "POST /join/resume": {
    summary: "Sign in with a participant's personal link",
    access: "public",
    body: z.strictObject({ secret: z.string().max(100) }),
    response: meSchema,
  },
  "POST /me/personal-link": {
    summary: "Make a participant a new personal link, in place of the old",
    access: "signed-in",
    response: z.object({ personalLink }),
  },
  "GET /projects/{name}/completion": {
    summary: "The caller's completion code for Prolific, once they have earned one",
    access: "annotator",
    response: z.object({ completion: completionSchema.nullable() }),
  },
} satisfies Routes;
