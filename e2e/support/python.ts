import { execFile, spawnSync } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";

const PYTHON = process.env.STEPMARK_PYTHON ?? "python3";

/** Says so if the library is missing. In CI it must not be, so the test goes on and fails. */
export function hasDatasets() {
  const probe = "import importlib.util as u; assert u.find_spec('datasets') and u.find_spec('PIL')";
  if (process.env.CI || spawnSync(PYTHON, ["-c", probe]).status === 0) return true;
  console.log(`Skipped: ${PYTHON} lacks datasets or pillow. Set STEPMARK_PYTHON to a Python that has them.`);
  return false;
}

export async function python({ folder }, args, env = {}) {
  const offline = {
    HF_HUB_OFFLINE: "1",
    HF_DATASETS_OFFLINE: "1",
    HF_HOME: join(folder, "cache"),
    NO_PROXY: "*",
  };
  return (
    await promisify(execFile)(PYTHON, args, { cwd: folder, env: { ...process.env, ...offline, ...env } })
  ).stdout;
}
