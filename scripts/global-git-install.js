import { existsSync, lstatSync, readdirSync, realpathSync, renameSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";

/**
 * For `npm install -g GIT_URL`, npm prepares its temporary clone with a second install, which inherits `-g`.
 * That moves aside the folder that the first is filling and puts a link to the clone in its place, so the
 * first ends up in a folder that is deleted. This puts the folder back. Seen with npm 11.
 * @param {string} root the package's folder
 * @returns {void}
 */
export function repairGlobalGitInstall(root) {
  const prefix = process.env.npm_config_global_prefix;
  if (!prefix || !basename(root).startsWith("git-clone")) return;
  const modules = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules");
  const link = join(modules, "stepmark");
  if (!existsSync(link) || !lstatSync(link).isSymbolicLink() || realpathSync(link) !== realpathSync(root))
    return;
  const movedAside = readdirSync(modules).find((name) => name.startsWith(".stepmark-"));
  if (!movedAside) return;
  unlinkSync(link);
  renameSync(join(modules, movedAside), link);
}
