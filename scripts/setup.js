// Runs before anything is installed, so it is plain JavaScript and imports nothing from outside Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program in the checkout, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 * @returns {void}
 */
export function run(program, args, env = process.env) {
  const shell = process.platform === "win32" && program !== process.execPath;
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: "inherit", env, shell });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * A hash of the files under some paths.
 * @param {string[]} paths
 * @returns {string}
 */
function fingerprint(paths) {
  const hash = createHash("sha256");
  /** @type {(path: string) => void} */
  const visit = (path) => {
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      if (entry.name === "node_modules") continue;
      if (entry.isDirectory()) visit(join(path, entry.name));
      else hash.update(entry.name).update(readFileSync(join(path, entry.name)));
    }
  };
  for (const path of paths) visit(join(ROOT, path));
  return hash.update(readFileSync(join(ROOT, "package-lock.json"))).digest("hex");
}

/** @type {(file: string, stamp: string) => boolean} */
const holds = (file, stamp) => existsSync(file) && readFileSync(file, "utf8") === stamp;

const INSTALL_STAMP = join(ROOT, "node_modules/.stepmark-installed");

// better-sqlite3 is compiled for one version of Node.
const installStamp = () => `${process.versions.modules} ${fingerprint([])}`;

/** @returns {void} */
export function markInstalled() {
  writeFileSync(INSTALL_STAMP, installStamp());
}

/**
 * @param {string[]} [flags] for `npm ci`
 * @returns {void}
 */
export function ensureInstalled(flags = []) {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    console.error(`Stepmark needs Node.js 20.19 or later. This is ${process.version}.`);
    process.exit(1);
  }
  if (holds(INSTALL_STAMP, installStamp())) return;
  console.error("Installing dependencies. Where SQLite has to be compiled, this takes about two minutes.");
  run("npm", ["ci", "--include=dev", ...flags]);
}

/** @returns {void} */
export function ensureBuilt() {
  const file = join(ROOT, "dist/.stamp");
  const stamp = fingerprint(["apps", "packages", "db", "samples", "scripts"]);
  if (holds(file, stamp)) return;
  console.error("Building Stepmark.");
  run(process.execPath, ["scripts/build.js"]);
  writeFileSync(file, stamp);
}

/**
 * npm passes a signal to the shell in which it runs a script, and some shells die without passing it on.
 * @returns {void}
 */
export function stopWithNpm() {
  const parent = process.ppid;
  setInterval(() => process.ppid === parent || process.kill(process.pid, "SIGTERM"), 500).unref();
}
