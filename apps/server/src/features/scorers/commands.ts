import type { Command } from "commander";

export function scorerCommands(_program: Command): void {}
