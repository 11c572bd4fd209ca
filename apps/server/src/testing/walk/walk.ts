import { inspect } from "node:util";
import { seededRandom } from "@stepmark/core";
import { expect, onTestFinished, vi } from "vitest";
import { checkData } from "../../operations/check-data.ts";
import { createScene } from "../scene.ts";
import { jobEnded, startInThisThread } from "../start-in-this-thread.ts";
import { expectMarks, TAGS } from "./links-and-tags.ts";
import { keyOf, Model } from "./model.ts";
import { readWeights } from "./weighing.ts";

/** Refusals that any request may meet, since the walk tries things whether or not they apply. */
const REFUSALS = [403, 404, 409];
const keyOfRecord = ({ problem, steps }) =>
  keyOf(
    problem,
    (steps ?? []).map((step) => step.text ?? step),
  );

/** A project, its people and its model, with what the actions need to act on them through the API. */
export class Walk {
  /** Each request that changed something, to print when the walk fails. */
  log = [];
  /** Every task that anyone has been given, and the imports that have not been undone. */
  tasks = [];
  imports = [];
  serial = 0;
  clockShiftMs = 0;

  static async begin(protocol, seed) {
    const walk = new Walk();
    walk.random = seededRandom(`${protocol} ${seed}`);
    const random = vi.spyOn(Math, "random").mockImplementation(seededRandom(seed));
    const { now } = Date;
    Date.now = () => now() + walk.clockShiftMs;
    onTestFinished(() => {
      random.mockRestore();
      Date.now = now;
    });
    walk.model = new Model(protocol);
    const settings = { "gold.share": 0.3, "gold.feedbackBatch": 1, "screening.questions": 2 };
    const marks = protocol === "every-step" && { "everyStep.links": true, "everyStep.tags": TAGS };
    walk.scene = await createScene({ protocol, startJob: startInThisThread, ...settings, ...marks });
    walk.admin = walk.scene.admin;
    walk.annotators = ["ann", "bo", "cy", "careless"].map((name) => walk.scene.person(name));
    walk.reviewers = ["rev", "sue"].map((name) => walk.scene.person(name, "reviewer"));
    return walk;
  }

  chance = (share) => this.random() < share;
  pick = (items) => items[Math.floor(this.random() * items.length)];
  /** Up to `most` different items. */
  some = (items, most) => [...new Set(Array.from({ length: most }, () => this.pick(items)))].filter(Boolean);

  /** Up to `most` solutions, often ones in a rare state, where one action is likeliest to trip over another. */
  someSolutions(most, where = (_solution) => true) {
    const isRare = ({ place, labels }) =>
      place === "pilot" ||
      labels.some((label) => label.contested || label.standing === "held" || label.kind === "review");
    const all = this.model.all(where);
    const rare = all.filter(isRare);
    return this.some(rare.length > 0 && this.chance(0.5) ? rare : all, most);
  }

  /** Gives the answer, or null for a refusal. Any other failure ends the walk. */
  async send(person, method, path, body) {
    const { status, body: answer, code } = await person.attempt(method, path, body);
    const sent = Buffer.isBuffer(body) ? "" : JSON.stringify(body);
    if (method !== "GET") this.log.push(`${person.name}: ${method} ${path} ${sent ?? ""} ${code ?? ""}`);
    // A disabled account is not signed in.
    if (REFUSALS.includes(status) || (status === 401 && person.disabled)) return null;
    expect(status, JSON.stringify(answer)).toBe(200);
    return answer;
  }

  /** Starts a job as the admin, and gives its result, or null if it was refused with one of these codes. */
  async job(path, body, refusals = []) {
    const started = await this.admin.call("POST", path, body);
    await jobEnded(started.id);
    const { result, error } = await this.admin.get(`/jobs/${started.id}`);
    if (!path.endsWith("exports"))
      this.log.push(`admin: POST ${path} ${JSON.stringify(body) ?? ""} ${error?.code ?? ""}`);
    if (error && !refusals.includes(error.code)) throw new Error(`${path}: ${error.message}`);
    return result;
  }

  async upload(text, project = "/projects/p") {
    const { body } = await this.scene.app.inject({
      method: "POST",
      url: `/api/v1${project}/uploads`,
      headers: { authorization: `Bearer ${this.admin.token}`, "content-type": "application/octet-stream" },
      payload: text,
    });
    return JSON.parse(body).upload;
  }

  async export(options, project = "~") {
    const { file } = await this.job(`${project}/exports`, { force: true, ...options });
    const text = await this.admin.get(`${project}/exports/${file}`);
    await this.admin.call("DELETE", `${project}/exports/${file}`);
    this.admin.seen.length = 0;
    return text;
  }

  async records(options) {
    const lines = (await this.export({ format: "stepmark", ...options })).split("\n").filter(Boolean);
    return lines.map((line) => JSON.parse(line)).map((record) => ({ ...record, key: keyOfRecord(record) }));
  }

  /** A solution as the admin's page shows it. */
  async detail(solution) {
    if (!solution.id) {
      const query = new URLSearchParams({ q: solution.problem, limit: "200" });
      for (const { id } of (await this.admin.get(`~/solutions?${query}`)).solutions) {
        const found = this.model.solutions.get(keyOfRecord((await this.admin.get(`~/solutions/${id}`)).task));
        if (found) found.id = id;
      }
    }
    return this.admin.get(`~/solutions/${solution.id}`);
  }

  idOf = async (solution) => solution.id ?? (await this.detail(solution)).id;

  /**
   * Which work a pause holds depends on a statistical test, so the model takes that from the server. It only takes
   * changes that the step may make: `mayMove(label, to)` names any but the holding of a stopped person's work.
   */
  async followStandings(mayMove) {
    const standings = "select active_ms, standing from annotations where project_id = ?";
    const stored = new Map(this.scene.db.$client.prepare(standings).raw().all(this.scene.project().id));
    const labels = this.model.all().flatMap((solution) => solution.labels);
    expect([...stored.keys()].sort(), "the stored annotations").toEqual(labels.map(({ tag }) => tag).sort());
    for (const label of labels.filter(({ tag, standing }) => stored.get(tag) !== standing)) {
      const to = stored.get(label.tag);
      const held = label.standing === "counted" && to === "held" && (await this.isStopped(label.by));
      expect(held || mayMove?.(label, to), `${label.by}'s work went from ${label.standing} to ${to}`).toBe(
        true,
      );
      label.standing = to;
    }
  }

  standingOf = async (name) => (await this.admin.get(`~/annotators/${name}`)).annotator;
  isStopped = async (name) => ["paused", "failed"].includes((await this.standingOf(name)).status);

  /** What must hold after every step. */
  async verify(mayMove) {
    await this.followStandings(mayMove);
    const records = await this.records({ training: true });
    const exported = records.map(({ key, consensus }) => [
      key,
      consensus.steps.flatMap(({ rating }, step) => (rating === -1 ? [step] : [])),
    ]);
    this.model.weights = readWeights(this.scene);
    const [found, expected] = [Object.fromEntries(exported), this.model.training()];
    for (const solution of this.model.all(
      ({ key }) => JSON.stringify(found[key]) !== JSON.stringify(expected[key]),
    )) {
      const { state, reviewReason } = await this.detail(solution);
      this.log.push(
        `The server has ${state} (${reviewReason}) for ${inspect({ solution, ...this.model.settings }, { depth: 4 })}`,
      );
    }
    expect(found, "the training export").toEqual(expected);
    for (const { key, consensus } of records)
      expectMarks(consensus.steps, this.model.voicesOn(this.model.solutions.get(key)), key);
    expect(
      checkData(this.scene.db).flatMap(({ faults }) => faults),
      "check",
    ).toEqual([]);
  }

  /** A `stepmark` export, imported into a new project with the default settings, gives the same training exports. */
  async verifyRoundTrip() {
    const name = `copy-${++this.serial}`;
    const copy = `/projects/${name}`;
    await this.admin.call("POST", "/projects", { name, protocol: this.model.protocol });
    const text = await this.export({ format: "stepmark" });
    if (!text) return;
    await this.job(`${copy}/imports`, { upload: await this.upload(text, copy) });
    for (const format of ["prm800k", "trl", "stepmark"]) {
      const options = { format, training: true };
      expect((await this.export(options, copy)).split("\n"), `the copy's ${format} training export`).toEqual(
        (await this.export(options)).split("\n"),
      );
    }
  }
}
