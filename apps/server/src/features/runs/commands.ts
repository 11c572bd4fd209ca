import type { Command } from "commander";

export function runCommands(_program: Command): void {}
