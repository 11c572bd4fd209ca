import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportOptionsSchema, importOptionsSchema } from "@stepmark/core";
import { closeDatabase, openDatabase } from "@stepmark/db";
import { onTestFinished } from "vitest";
import { createCredential } from "../accounts/credentials.ts";
import { buildApp } from "../app/build-app.ts";
import { runReportJob } from "../app/reports.ts";
import { exportProject } from "../exports/export-project.ts";
import { importFile } from "../imports/import-file.ts";
import { changeSettings } from "../projects/change-settings.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { createProject } from "../store/create-project.ts";
import { setMembership } from "../store/members.ts";
import { getProjectById } from "../store/projects.ts";
import { createUser } from "../store/users.ts";

export const PUBLIC_DATA = process.env.STEPMARK_PUBLIC_DATA;
export const publicPath = (name) => join(PUBLIC_DATA, name);
export const readPublicJson = (name) => JSON.parse(readFileSync(publicPath(name), "utf8"));

/** Made-up solutions of four steps, named by their problems: "task 0", "task 1" and so on. */
export function solutions(count, name = "task", more = (_index) => ({})) {
  return Array.from({ length: count }, (_, index) => ({
    problem: `${name} ${index}`,
    steps: ["one", "two", "three", "four"],
    ...more(index),
  }));
}

/** Gold whose first error is always the second step, at index 1. */
export function goldQuestions(count, name = "gold") {
  return solutions(count, name, (index) => ({
    gold: { first_error: [1], explanation: `SECRET ${name} ${index}` },
  }));
}

/** A submission with this first error, or -1 for none, or a finish reason that has no verdict. */
export function verdict(firstError, stepCount = 4) {
  if (typeof firstError === "string") return { steps: [], finishReason: firstError, activeMs: 60_000 };
  const steps = Array.from({ length: firstError < 0 ? stepCount : firstError + 1 }, (_, index) => ({
    rating: index === firstError ? -1 : 1,
  }));
  return { steps, finishReason: firstError < 0 ? "solution" : "found_error", activeMs: 60_000 };
}

/** A job's context for running its work in the test's own thread. */
export const inThisThread = { id: "test", actor: "test", report: () => {} };

/**
 * The real app on a real database in a temporary folder, with a project called "p" and an admin.
 * The audit is off unless asked for, so that annotations can be counted.
 */
export async function createScene({ protocol = "first-error", startJob = undefined, ...settings } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "stepmark-"));
  const scene = { folder, db: openDatabase(folder), app: undefined };
  scene.app = await buildApp(scene.db, false, startJob);
  const close = async () => {
    await scene.app.close();
    closeDatabase(scene.db);
  };
  onTestFinished(async () => {
    await close();
    rmSync(folder, { recursive: true, force: true });
  });
  const { id } = createProject(scene.db, "test", "p", protocol);
  changeSettings(scene.db, "test", id, { auditShare: 0, ...settings });
  const project = () => getProjectById(scene.db, id);

  /** Adds a member. */
  function person(name, role = "annotator") {
    const user = createUser(scene.db, name, role === "admin");
    if (role && role !== "admin") setMembership(scene.db, id, user.id, role);
    return actAs(user);
  }

  /** Calls the API as this person. In their paths "~" stands for "/projects/p". */
  function actAs(user) {
    const { name } = user;
    const token = createCredential(scene.db, user.id, "token", "test");
    /** Every response body that this person has had. */
    const seen = [];
    const attempt = async (method, path, payload) => {
      const url = `/api/v1${path.replace(/^~/, "/projects/p")}`;
      const response = await scene.app.inject({
        method,
        url,
        payload,
        headers: { authorization: `Bearer ${token}` },
      });
      seen.push(response.body);
      const body = response.headers["content-type"]?.startsWith("application/json")
        ? response.json()
        : response.body;
      return { status: response.statusCode, body, headers: response.headers, code: body.error?.code };
    };
    const call = async (method, path, payload) => {
      const { status, body } = await attempt(method, path, payload);
      if (status !== 200) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
      return body;
    };
    const claim = (count = 1) => call("POST", "~/claim", { count });
    const submit = (assignment, labels) =>
      call(
        "PUT",
        `/assignments/${assignment.id}/annotation`,
        typeof labels === "object" ? labels : verdict(labels, assignment.steps.length),
      );
    /** Labels up to `count` assignments with `answer`, or what it returns for each, and gives them. */
    const label = async (answer, count = Number.POSITIVE_INFINITY) => {
      const done = [];
      while (done.length < count) {
        const [assignment] = (await claim()).assignments;
        if (!assignment) break;
        await submit(assignment, typeof answer === "function" ? answer(assignment, done.length) : answer);
        done.push(assignment);
      }
      return done;
    };
    return { name, user, token, seen, attempt, call, get: (path) => call("GET", path), claim, submit, label };
  }
  const admin = person("admin", "admin");

  let files = 0;
  /** Writes records, or text, to a file. */
  const file = (content) => {
    const path = join(folder, `file-${files++}.jsonl`);
    writeFileSync(
      path,
      typeof content === "string" ? content : content.map((record) => `${JSON.stringify(record)}\n`).join(""),
    );
    return path;
  };
  const exportText = async (options = {}) => {
    let text = "";
    const sink = async (chunks) => {
      for await (const chunk of chunks) text += chunk;
    };
    return {
      summary: await exportProject(
        scene.db,
        project(),
        exportOptionsSchema.parse(options),
        sink,
        inThisThread,
      ),
      text,
    };
  };

  return Object.assign(scene, {
    admin,
    person,
    actAs,
    project,
    file,
    exportText,
    /** Imports records, or the file at a path. */
    import: (records, options = {}, job = inThisThread) =>
      importFile(
        scene.db,
        project(),
        {
          path: typeof records === "string" ? records : file(records),
          fileName: "file",
          options: importOptionsSchema.parse(options),
        },
        job,
      ),
    export: async (options = {}) =>
      (await exportText(options)).text
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    set: async (changes) => {
      await admin.call("PATCH", "~/settings", changes);
      await applyAllChanges(scene.db);
    },
    /** Works a report out in this thread, so that the next read of it is fresh. */
    refresh: (name, options) => runReportJob(scene.db, project(), { name, options }, inThisThread),
    /** Waits for a job that a route started. */
    finished: (job) => admin.get(`/jobs/${job.id}?wait=50`),
    restart: async () => {
      await close();
      scene.db = openDatabase(folder);
      scene.app = await buildApp(scene.db, false, startJob);
    },
  });
}
