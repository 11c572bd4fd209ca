import { cpSync, existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { UserError } from "@stepmark/core";

/** The build puts them beside the bundle. */
export const SAMPLES = fileURLToPath(new URL("../samples", import.meta.url));

export function copySamples(folder: string): void {
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new UserError("folder-in-use", `${folder} is not empty. Name another folder.`);
  cpSync(SAMPLES, folder, { recursive: true });
}
