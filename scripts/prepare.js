// npm runs this after installing in a checkout, before packing, and when installing from a git URL.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { repairGlobalGitInstall } from "./global-git-install.js";
import { ensureBuilt, ensureInstalled, markInstalled, ROOT } from "./setup.js";

repairGlobalGitInstall(ROOT);
if (!existsSync(join(ROOT, "node_modules/esbuild"))) {
  // `npm pack` in a fresh clone, or a global install from git, which brings no development dependencies.
  ensureInstalled(["--global=false", "--ignore-scripts", "--dry-run=false"]);
} else if (process.env.npm_command === "ci" || process.env.npm_command === "install") {
  markInstalled();
}
ensureBuilt();
