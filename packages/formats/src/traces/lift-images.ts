/** Releases that stored no pictures put a placeholder in a step's text, and kept the block among its unknown keys. */
import type { Image, Json, JsonObject, StepRecord } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import { asExtra, omit } from "../readers/fields.ts";
import { readImageBlock } from "./image-block.ts";

const PLACEHOLDER = /^\[(?:input_)?image(?:_url)?, not shown\]$/;

export function withoutPlaceholders(text: string): string {
  return text
    .split("\n\n")
    .filter((paragraph) => !PLACEHOLDER.test(paragraph))
    .join("\n\n");
}

/** Moves such a step's pictures from its unknown keys to where they are shown. Its text stays as it is. */
export function liftImages(before: StepRecord): StepRecord {
  const { extra, ...step } = before;
  if (!step.role || !Array.isArray(extra?.content) || step.images) return before;
  const hasPlaceholder = ({ text }: { text: string }): boolean => withoutPlaceholders(text) !== text;
  if (step.toolResults) step.toolResults = step.toolResults.map((result) => ({ ...result }));
  const results = step.toolResults?.filter((result) => hasPlaceholder(result) && !result.images) ?? [];
  if (!hasPlaceholder(step) && results.length === 0) return before;

  const lift = (blocks: Json[], owner: { images?: Image[] } | undefined): Json[] =>
    blocks.flatMap((block) => {
      const found = owner && readImageBlock(block);
      if (!found) return [block];
      owner.images = [...(owner.images ?? []), found.image];
      return Object.keys(omit(found.unused, ["block"])).length > 0 ? [found.unused] : [];
    });
  // OpenAI's tool message is itself the result, and Anthropic's results are blocks with blocks inside.
  const content = lift(extra.content, hasPlaceholder(step) ? step : results[0]).map((block) =>
    isObject(block) && Array.isArray(block.content) && block.content.some(readImageBlock)
      ? { ...block, content: lift(block.content, results.shift()) }
      : block,
  );
  const rest: JsonObject = { ...omit(extra, ["content"]), ...(content.length > 0 && { content }) };
  return { ...step, ...asExtra(rest) };
}
