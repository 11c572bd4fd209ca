import { readdirSync } from "node:fs";
import { join } from "node:path";
import { exportOptionsSchema, importOptionsSchema } from "@stepmark/core";
import { expect, test } from "vitest";
import { exportToFile } from "../../exports/export-project.ts";
import { importFile } from "../../imports/import-file.ts";
import { setClock } from "../../solutions/activity/testing/set-clock.ts";
import { createProject } from "../../store/create-project.ts";
import { createJob } from "../../store/jobs/jobs.ts";
import { runJob } from "../../store/jobs/run-job.ts";
import { setMembership } from "../../store/members.ts";
import { createScene, goldQuestions, inThisThread, solutions, verdict } from "../../testing/scene.ts";
import { changeSettings } from "../change-settings.ts";
import { deleteProject } from "./delete-project.ts";
import { getProjectToDelete } from "./unfinished-deletions.ts";

/** Every row of every table, but for what concerns the installation and is bound to change. */
function dump({ db: { $client } }) {
  const tables = $client.prepare(
    "select name from sqlite_schema where type = 'table' and name not in ('sqlite_sequence', 'credentials')",
  );
  const own = (name) => (["jobs", "audit_log"].includes(name) ? "where project_id is not null" : "");
  return Object.fromEntries(
    tables
      .pluck()
      .all()
      .map((name) => [name, $client.prepare(`select * from ${name} ${own(name)}`).all()]),
  );
}

const importInto = (scene, project, records, options = {}, job = inThisThread) =>
  importFile(
    scene.db,
    project,
    { path: scene.file(records), fileName: "file", options: importOptionsSchema.parse(options) },
    job,
  );

/** Makes a project with an exam, gold, scores, disagreements, a correction, a lease and an export. */
async function populate(scene, name, people) {
  const { id } = createProject(scene.db, "test", name, "first-error");
  const project = changeSettings(scene.db, "test", id, { overlap: 2, "screening.questions": 1 });
  await importInto(scene, project, goldQuestions(1, "exam"), { as: "screening" });
  await importInto(
    scene,
    project,
    solutions(250, "task", () => ({ prm_score: 0.5 })),
    { scorer: "prm" },
  );
  for (const [index, person] of people.entries()) {
    setMembership(scene.db, id, person.user.id, "annotator");
    const claim = async () =>
      (await person.call("POST", `/projects/${name}/claim`, { count: 1 })).assignments[0];
    await person.submit(await claim(), 1);
    const task = await claim();
    await person.submit(task, 1);
    await person.submit(task, verdict(index === 2 ? 2 : index));
  }
  await people[0].call("POST", `/projects/${name}/claim`, { count: 1 });
  await exportToFile(scene.db, project, exportOptionsSchema.parse({}), inThisThread);
  scene.db.$client.exec(`insert into later select null, id from samples where project_id = ${id};
    insert into later_still select id from later where sample_id in (select id from samples where project_id = ${id})`);
  return project;
}

/** Two projects, and what the data folder held before the second. Two tables stand for those yet to be added. */
async function twoProjects() {
  // Work in one project renews a person's leases in the other, which would otherwise show as a change.
  setClock(Date.now());
  const scene = await createScene();
  scene.db.$client.exec(`create table later (id integer primary key, sample_id integer not null references samples(id));
    create table later_still (later_id integer references later(id))`);
  const people = ["ada", "bob", "cy"].map((name) => scene.person(name));
  await populate(scene, "kept", people);
  const contents = () => ({ rows: dump(scene), files: readdirSync(join(scene.folder, "exports")) });
  const before = contents();
  const doomed = await populate(scene, "doomed", people);
  return { scene, people, doomed, before, contents };
}

test("deleting needs the name, leaves no row or file of the project, touches no other, and is logged", async () => {
  const { scene, people, before, contents } = await twoProjects();
  const whole = contents();
  const path = "/projects/doomed/deletion";
  expect((await scene.admin.attempt("POST", path, { confirm: "kept" })).code).toBe("not-confirmed");
  expect((await people[0].attempt("POST", path, { confirm: "doomed" })).status).toBe(403);
  expect(contents()).toEqual(whole);

  const job = await scene.finished(await scene.admin.call("POST", path, { confirm: "doomed" }));
  expect(job).toMatchObject({ state: "done", error: null, result: { name: "doomed" } });
  expect(contents()).toEqual(before);
  const [entry] = (await scene.admin.get("/projects/kept/audit-log")).entries;
  expect(entry).toMatchObject({ actor: "admin", summary: "Deleted the project doomed." });
}, 60_000);

test("a deletion that stops anywhere leaves the project out of use, and the next one finishes it", async () => {
  const { scene, people, before, contents } = await twoProjects();
  for (const stopAt of [0, 0.3, 0.6, 0.9]) {
    const report = (progress) => {
      if (progress >= stopAt) throw new Error("stopped");
    };
    const project = getProjectToDelete(scene.db, "doomed");
    await expect(deleteProject(scene.db, project, {}, { ...inThisThread, report })).rejects.toThrow(
      "stopped",
    );
    const path = `/projects/${encodeURIComponent(getProjectToDelete(scene.db, "doomed").name)}`;
    expect(await scene.admin.get(`${path}/deletion`)).toEqual({ formerName: "doomed" });
    expect((await scene.admin.get(`${path}/progress`)).solutions).toBe(0);
    expect((await scene.admin.attempt("PUT", `${path}/archived`, { archived: false })).code).toBe(
      "being-deleted",
    );
    expect((await people[0].get("/me")).projects.map(({ name }) => name)).toEqual(["kept", "p"]);
    expect(scene.db.$client.pragma("foreign_key_check")).toEqual([]);
  }
  await deleteProject(scene.db, getProjectToDelete(scene.db, "doomed"), {}, inThisThread);
  expect(contents()).toEqual(before);
});

test("a running import is cancelled, and a row added behind the deletion's back goes too", async () => {
  const { scene, doomed, before, contents } = await twoProjects();
  const { job, release } = createJob(scene.db, {
    kind: "import",
    projectId: doomed.id,
    actor: "test",
    input: {},
  });
  let writing = (_) => {};
  const hasWritten = new Promise((resolve) => (writing = resolve));
  const importing = runJob(scene.db, job, (context) =>
    importInto(
      scene,
      doomed,
      solutions(60_000, "late"),
      {},
      {
        ...context,
        report: (progress, activity) => {
          if (activity().includes("record")) writing(true);
          context.report(progress, activity);
        },
      },
    ),
  )
    .catch((error) => error.code)
    .finally(release);
  await hasWritten;

  let added = false;
  const report = (progress) => {
    if (added || progress < 0.95) return;
    added = true;
    scene.db.$client.exec(`insert into audit_log (project_id, actor, topic, summary, at) values (${doomed.id}, 'x', 'data', 'late', 0);
      insert into guidelines (project_id, version, text, created_at) values (${doomed.id}, 9, 'late', 0)`);
  };
  await deleteProject(scene.db, doomed, {}, { ...inThisThread, report });
  expect([await importing, added]).toEqual(["cancelled", true]);
  expect(contents()).toEqual(before);
}, 60_000);
