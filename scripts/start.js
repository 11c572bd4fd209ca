// Runs a stepmark command, after installing and building what is missing.
import { ensureBuilt, ensureInstalled, stopWithNpm } from "./setup.js";

stopWithNpm();
ensureInstalled();
ensureBuilt();
// In this same process, so that signals reach the server.
await import(new URL("../dist/server/cli.js", import.meta.url).href);
