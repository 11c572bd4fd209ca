import { z } from "zod";
import { ROLES } from "../vocabulary.ts";
import { done, moment, nameSchema, type Routes } from "./route.ts";

const password = z.string().min(8, "must be at least 8 characters").max(1024);

export const meSchema = z.object({
  name: z.string(),
  isAdmin: z.boolean(),
  projects: z.array(z.object({ name: z.string(), role: z.enum(ROLES), archived: z.boolean() })),
  signsOn: z.literal(true).optional().describe("The account is tied to one at the sign-on provider"),
  noPassword: z.literal(true).optional().describe("It gets in another way, and has no password"),
  participant: z.literal(true).optional().describe("The account was made by a join link"),
});
export type Me = z.infer<typeof meSchema>;

export const accountRoutes = {
  "POST /links/check": {
    summary: "Say whom a one-time link is for. The name is null for the link that creates the first admin",
    access: "public",
    body: z.strictObject({ secret: z.string() }),
    response: z.object({ name: z.string().nullable(), signOn: z.enum(["offered", "required"]).optional() }),
  },
  "POST /links/use": {
    summary: "Use a one-time link: set a password and sign in",
    access: "public",
    body: z.strictObject({ secret: z.string(), name: nameSchema.optional(), password }),
    response: meSchema,
  },
  "POST /sign-in": {
    summary: "Sign in with a name and a password, for a cookie",
    access: "public",
    body: z.strictObject({
      name: z.string().trim().normalize("NFC").max(80),
      password: z.string().max(1024),
    }),
    response: meSchema,
  },
  "POST /sign-out": { summary: "End this sign-in", access: "signed-in", response: done },
  "GET /me": { summary: "Who the caller is, and their projects", access: "signed-in", response: meSchema },
  "PUT /me/password": {
    summary: "Change the caller's password, and end their other sign-ins",
    access: "signed-in",
    body: z.strictObject({ current: z.string().max(1024), password }),
    response: done,
  },
  "GET /me/credentials": {
    summary: "The caller's sign-ins and API tokens",
    access: "signed-in",
    response: z.array(
      z.object({
        id: z.int(),
        kind: z.enum(["sign-in", "token", "personal-link"]),
        label: z.string(),
        createdAt: moment,
        usedAt: moment.nullable(),
        current: z.boolean(),
      }),
    ),
  },
  "POST /me/tokens": {
    summary: "Make an API token. It is shown this once",
    access: "signed-in",
    body: z.strictObject({ label: nameSchema }),
    response: z.object({ token: z.string() }),
  },
  "DELETE /me/credentials/{id}": {
    summary: "Revoke a sign-in or a token",
    access: "signed-in",
    response: done,
  },
} satisfies Routes;
