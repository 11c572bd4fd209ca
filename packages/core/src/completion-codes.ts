import { z } from "zod";

const code = z
  .string()
  .trim()
  .regex(/^[\w-]{1,100}$/, "must be only the code, such as C1A2B3C4");

/** The codes of a Prolific study, one for each way in which a participant's part can end. */
export const completionCodesSchema = z.strictObject({ finished: code, screenedOut: code, noConsent: code });
export type CompletionCodes = z.infer<typeof completionCodesSchema>;

export const completionSchema = z.object({
  code: z.string(),
  url: z.string().describe("The way back to Prolific, with the code filled in"),
});
export type Completion = z.infer<typeof completionSchema>;

export function completionWith(code: string): Completion {
  return { code, url: `https://app.prolific.com/submissions/complete?cc=${code}` };
}
