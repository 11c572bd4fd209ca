/** Where a solution's pictures are: with its problem, its steps and their tool results. */
import type { Image, Step } from "./solution.ts";

interface Solution {
  problem: string;
  images?: Image[];
  steps: Step[] | null;
}

/** A problem, a step or a tool result. */
export interface TextWithImages {
  text: string;
  images: Image[];
}

/** The problem's own pictures, else those of the user's step that holds the problem. */
export function imagesOfProblem({ problem, images, steps }: Solution): Image[] {
  return images ?? steps?.find((step) => step.role === "user" && step.text.includes(problem))?.images ?? [];
}

export function imagesOfStep({ images = [], toolResults = [] }: Step): Image[] {
  return [...images, ...toolResults.flatMap((result) => result.images ?? [])];
}

export function hasImages({ images, steps }: Omit<Solution, "problem">): boolean {
  const has = (part: { images?: Image[] }): boolean => Boolean(part.images?.length);
  return has({ images }) || (steps?.some((step) => has(step) || step.toolResults?.some(has)) ?? false);
}

/** In reading order. A picture that occurs twice is listed twice. */
export function allImages(solution: Solution): Image[] {
  return [...imagesOfProblem(solution), ...(solution.steps ?? []).flatMap(imagesOfStep)];
}

/** A copy in which `change` has replaced each text that has pictures, and those pictures. */
export function mapImages<T extends Solution>(
  solution: T,
  change: (part: TextWithImages) => TextWithImages,
): T {
  if (!hasImages(solution)) return solution;
  function changed<Part extends { text: string; images?: Image[] }>(part: Part): Part {
    const { images: before, ...rest } = part;
    if (!before?.length) return rest as Part;
    const { text, images } = change({ text: part.text, images: before });
    return { ...rest, text, ...(images.length > 0 && { images }) } as Part;
  }
  const { text: problem, images } = changed({ text: solution.problem, images: imagesOfProblem(solution) });
  const steps = solution.steps?.map((step) => ({
    ...changed(step),
    ...(step.toolResults && { toolResults: step.toolResults.map(changed) }),
  }));
  return { ...solution, problem, images, steps: steps ?? null };
}
