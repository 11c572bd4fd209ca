import { ensureBuilt, ensureInstalled, stopWithNpm } from "./setup.js";

stopWithNpm();
ensureInstalled();
ensureBuilt();
// In this same process, so that signals reach the server.
process.argv.splice(2, 0, "serve");
await import(new URL("../dist/server/cli.js", import.meta.url).href);
