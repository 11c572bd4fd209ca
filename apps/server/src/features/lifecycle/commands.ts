import type { Command } from "commander";

export function lifecycleCommands(_project: Command): void {}
