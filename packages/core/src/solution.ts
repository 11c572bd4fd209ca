import { z } from "zod";
import { STEP_ROLES } from "./vocabulary.ts";

/**
 * A picture. A reader gives the `url` as the file has it: a `data:` URL for inline bytes, a path relative to the
 * file, or a remote address. The import checks and stores it. In a response, `url` is an address on this server.
 */
export const imageSchema = z.object({ url: z.string() });
export type Image = z.infer<typeof imageSchema>;

/** A tool that a trace's agent was offered. */
export const toolDefinitionSchema = z.object({
  name: z.string(),
  description: z.string().optional(),
  /** Its JSON Schema, as JSON text. */
  parameters: z.string().optional(),
});
export type ToolDefinition = z.infer<typeof toolDefinitionSchema>;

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
  images: z.array(imageSchema).optional(),
});
export type ToolResult = z.infer<typeof toolResultSchema>;

/** A piece of text, or one message of an agent trace. Only a trace's steps have a role. */
export const stepSchema = z.object({
  text: z.string(),
  role: z.enum(STEP_ROLES).optional(),
  /** Who took the turn, in a trace with several agents. No part of a solution's identity. */
  agent: z.string().optional(),
  /**
   * On each step of a sub-agent: the `id` of the call that started it, which is the nearest earlier call with that id.
   * Steps stay one flat list, with a sub-agent's after that call. No part of a solution's identity.
   */
  parentCallId: z.string().optional(),
  images: z.array(imageSchema).optional(),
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

/** What a solution's record may hold beside its problem and steps. */
export interface SolutionAttachments {
  /** The problem's pictures. Left out, they are those of the user's step that holds the problem. */
  images?: Image[];
  /** The tools that a trace's agent was offered. No part of a solution's identity. */
  tools?: ToolDefinition[];
  /** The change that a trace ended with, as a unified diff. No part of a solution's identity. */
  patch?: string;
}
