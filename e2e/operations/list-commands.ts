// Prints every command with its arguments and flags, as JSON. Reading `--help` would take a process for each.
import { Command } from "commander";

function describe(command, name) {
  const choicesOf = (label, { argChoices = [] }) => argChoices.map((choice) => [`${label} is`, choice]);
  const entries = [
    ...command.aliases().map((alias) => ["aliases", alias]),
    ...command.registeredArguments.flatMap((argument, index) => [
      [`argument ${index + 1}`, argument.name()],
      ...choicesOf(`argument ${index + 1}`, argument),
    ]),
    ...command.options.flatMap((option) => [
      ...[option.short, option.long].filter(Boolean).map((flag) => ["flags", flag]),
      ...choicesOf(option.long, option),
      ...(option.envVar ? [["environment", option.envVar]] : []),
    ]),
  ];
  return [{ name, entries }, ...command.commands.flatMap((each) => describe(each, `${name} ${each.name()}`))];
}

// The program calls this once it has defined its commands.
Command.prototype.parseAsync = async function () {
  console.log(JSON.stringify(describe(this, this.name())));
  return this;
};
await import("../../apps/server/src/cli.ts");
