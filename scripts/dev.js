// The API restarts on each change, and Vite serves the pages with hot reload in front of it.
import { spawn } from "node:child_process";
import { join } from "node:path";
import { ensureInstalled, ROOT, stopWithNpm } from "./setup.js";

stopWithNpm();
ensureInstalled();
const { createServer } = await import("vite");

const port = Number(process.env.STEPMARK_PORT ?? 4400);
const api = `http://127.0.0.1:${port + 1}`;
const vite = await createServer({
  root: join(ROOT, "apps/web"),
  clearScreen: false,
  server: { host: "127.0.0.1", port, strictPort: true, proxy: { "/api/": api, "/healthz": api } },
});
await vite.listen();

const server = spawn(
  process.execPath,
  [
    "--watch",
    "--watch-preserve-output",
    "--import",
    "tsx",
    "apps/server/src/cli.ts",
    "serve",
    "--port",
    `${port + 1}`,
    ...process.argv.slice(2),
  ],
  { cwd: ROOT, stdio: "inherit", env: { ...process.env, STEPMARK_PUBLIC_URL: `http://127.0.0.1:${port}` } },
);
process.on("exit", () => server.kill());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit());
server.on("exit", (code) => process.exit(code ?? 0));
