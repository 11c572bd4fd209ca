/**
 * The least that each job could cost, with the same libraries and the same durability as Stepmark.
 * Plain JavaScript, so that no loader is timed. Usage: node floors.js import|export|serve DATABASE [FILE]
 */
import { closeSync, createReadStream, openSync, writeSync } from "node:fs";
import { createInterface } from "node:readline";
import Database from "better-sqlite3";

const [job, database, file = ""] = process.argv.slice(2);
const db = new Database(database);
db.pragma("journal_mode = WAL");
db.pragma("synchronous = FULL");
db.exec("create table if not exists rows (id integer primary key, body text)");
const insert = db.prepare("insert into rows (body) values (?)");

/**
 * JSON as Python's json.dumps spaces it.
 * @param {unknown} value
 * @returns {string}
 */
function respell(value) {
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(respell).join(", ")}]`;
  return `{${Object.entries(value)
    .map(([key, each]) => `${JSON.stringify(key)}: ${respell(each)}`)
    .join(", ")}}`;
}

if (job === "import") {
  // Parse each line and insert it as one row.
  let count = 0;
  db.exec("begin");
  for await (const line of createInterface({ input: createReadStream(file) })) {
    JSON.parse(line);
    insert.run(line);
    if (++count % 1000 === 0) db.exec("commit; begin");
  }
  db.exec("commit");
} else if (job === "export") {
  // Read, parse and respell each row.
  const out = openSync(file, "w");
  for (const body of db.prepare("select body from rows").pluck().iterate())
    writeSync(out, `${respell(JSON.parse(String(body)))}\n`);
  closeSync(out);
} else {
  // Two one-row commits for each task.
  const app = (await import("fastify")).default();
  const steps = Array.from({ length: 12 }, () => ({ text: "x".repeat(120) }));
  app.post("/api/v1/projects/p/claim", () => ({
    assignments: [{ id: insert.run("claim").lastInsertRowid, problem: "x".repeat(200), steps }],
  }));
  app.put("/api/v1/assignments/:id/annotation", ({ body }) => ({
    saved: insert.run(JSON.stringify(body)).changes === 1,
  }));
  console.log(`listening on ${await app.listen({ port: 0, host: "127.0.0.1" })}`);
}
