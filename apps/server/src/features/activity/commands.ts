import type { Command } from "commander";

export function activityCommands(_report: Command): void {}
