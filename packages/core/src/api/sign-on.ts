import { z } from "zod";
import { done, type Routes } from "./route.ts";

const started = z.object({ url: z.string().describe("Where to send the browser") });

export const signOnRoutes = {
  "GET /sign-on": {
    summary: "Whether single sign-on is set up, and whether passwords are refused",
    access: "public",
    response: z.object({ offered: z.boolean(), required: z.boolean() }),
  },
  "PUT /sign-on": {
    summary: "Require single sign-on, or allow passwords again",
    access: "admin",
    body: z.strictObject({ required: z.boolean() }),
    response: done,
  },
  "POST /sign-on/start": {
    summary: "Begin a single sign-on in this browser",
    access: "public",
    body: z.strictObject({
      next: z
        .string()
        .max(1000)
        .default("")
        .describe("The page to return to, relative to Stepmark's address"),
      link: z
        .string()
        .max(100)
        .optional()
        .describe("The secret of a one-time link, whose account this is to be"),
      askAgain: z.boolean().optional().describe("Have the provider ask who it is, even if it knows"),
    }),
    response: started,
  },
  "POST /me/sign-on": {
    summary: "Begin a single sign-on that ties the caller's account to their account at the provider",
    access: "signed-in",
    response: started,
  },
  "GET /sign-on/callback": {
    summary: "Where the provider sends the browser back. It redirects to a page",
    access: "public",
  },
} satisfies Routes;
