import { z } from "zod";
import { STEP_ROLES } from "./vocabulary.ts";

export const toolCallSchema = z.object({
  id: z.string().optional(),
  name: z.string(),
  /** As the model wrote them: usually JSON, not always valid. */
  arguments: z.string(),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

export const toolResultSchema = z.object({
  callId: z.string().optional(),
  name: z.string().optional(),
  text: z.string(),
  isError: z.boolean().optional(),
});
export type ToolResult = z.infer<typeof toolResultSchema>;

/** A piece of text, or one message of an agent trace. Only a trace's steps have a role. */
export const stepSchema = z.object({
  text: z.string(),
  role: z.enum(STEP_ROLES).optional(),
  thinking: z.string().optional(),
  toolCalls: z.array(toolCallSchema).optional(),
  toolResults: z.array(toolResultSchema).optional(),
  alternatives: z.array(z.string()).optional(),
});
export type Step = z.infer<typeof stepSchema>;

/** The known verdict of a gold question. */
export const goldVerdictSchema = z.object({
  /** The acceptable first errors; -1 stands for "no error". */
  firstErrors: z.array(z.int().min(-1)).min(1),
  /** Under `every-step`: all the wrong steps. Without it only the first error is graded. */
  negativeSteps: z.array(z.int().min(0)).optional(),
  explanation: z.string().max(10_000),
});
export type GoldVerdict = z.infer<typeof goldVerdictSchema>;
