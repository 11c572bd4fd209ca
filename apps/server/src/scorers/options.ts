import { type EvaluationScope, NEUTRAL_READINGS, REDUCTIONS } from "@stepmark/core";
import { type Command, InvalidArgumentError, Option } from "commander";

export function inProject(parent: Command, name: string, description: string): Command {
  return parent.command(name).description(description).requiredOption("--project <name>", "the project");
}

export function numberOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text) => {
    if (text.trim() === "" || Number.isNaN(Number(text))) throw new InvalidArgumentError("Give a number.");
    return Number(text);
  });
}

export function reduceOption(): Option {
  return new Option("--reduce <how>", "how step scores make one score")
    .choices(REDUCTIONS)
    .default("product");
}

export function neutralOption(): Option {
  return new Option("--neutral <as>", "what a neutral step counts as")
    .choices(NEUTRAL_READINGS)
    .default("positive");
}

export function thresholdOption(): Option {
  return numberOption("--threshold <score>", "a step scored under this is wrong (default: 0.5)");
}

export function metadataOption(): Option {
  const description = "only solutions with this metadata, such as subject=Algebra; may be repeated";
  return new Option("--metadata <key=value>", description).argParser(
    (pair, earlier?: Record<string, string[]>) => {
      const [, key, value] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
      if (key === undefined || value === undefined) throw new InvalidArgumentError("Give KEY=VALUE.");
      return { ...earlier, [key]: [...(earlier?.[key] ?? []), value] };
    },
  );
}

export function allOption(): Option {
  return new Option("--all", "use every problem, although some are held out");
}

export function sayScope(scope: EvaluationScope): void {
  if (scope === "held-out") console.error("This is on the held-out problems. Add --all for every problem.");
}
