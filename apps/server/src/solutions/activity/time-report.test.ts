import { seededRandom } from "@stepmark/core";
import { expect, test, vi } from "vitest";
import { createScene, goldQuestions, solutions, verdict } from "../../testing/scene.ts";
import { setClock } from "./testing/set-clock.ts";

const MINUTE = 60_000;
const taking = (minutes, answer = 1) => ({ ...verdict(answer), activeMs: minutes * MINUTE });
const daysOf = (sheet) => sheet.days.map(({ day, tasks, activeMs }) => [day, tasks, activeMs / MINUTE]);

test("days are the chosen zone's, also when its clocks change", async () => {
  const scene = await createScene();
  await scene.import(solutions(4));
  const ada = scene.person("ada");
  // In London, 27 October 2024 ran from 23:00 UTC on the 26th to midnight UTC on the 28th.
  for (const [index, at] of ["26T22:59:59.999", "26T23:00", "27T23:59:59.999", "28T00:00"].entries()) {
    setClock(`2024-10-${at}Z`);
    await ada.label(taking(2 ** index), 1);
  }
  const days = async (query) => daysOf((await scene.admin.get(`~/time?${query}`)).people[0]);
  expect(await days("timeZone=Europe/London&from=2024-10-27&to=2024-10-27")).toEqual([["2024-10-27", 2, 6]]);
  expect(await days("")).toEqual([
    ["2024-10-26", 2, 3],
    ["2024-10-27", 1, 4],
    ["2024-10-28", 1, 8],
  ]);
  for (const [query, cause] of [
    ["timeZone=Mars/Olympus", "time zone"],
    ["from=2024-02-30", "date"],
    ["from=2024-02-02&to=2024-02-01", "before"],
  ])
    expect((await scene.admin.attempt("GET", `~/time?${query}`)).body.error.message).toContain(cause);
});

test("a correction's extra time counts once, on its own day, and changes no earlier day", async () => {
  const scene = await createScene();
  await scene.import(solutions(1));
  const ada = scene.person("ada");
  setClock("2024-03-31T12:00Z");
  const [task] = await ada.label(taking(10, "give_up"));
  const march = await ada.get("~/my-time?to=2024-03-31");
  setClock("2024-04-01T12:00Z");
  // A total that goes down takes nothing away, and is not paid for twice when it comes up again.
  for (const [answer, minutes] of [13, 5, 14].entries()) await ada.submit(task, taking(minutes, answer));
  expect(await ada.get("~/my-time?to=2024-03-31")).toEqual(march);
  expect((await ada.get("~/my-time?from=2024-04-01")).total).toMatchObject({
    tasks: 0,
    corrections: 3,
    activeMs: 4 * MINUTE,
  });
  expect(daysOf(await ada.get("~/my-time"))).toEqual([
    ["2024-03-31", 1, 10],
    ["2024-04-01", 0, 4],
  ]);
});

test("all that a person did counts, whatever became of it or of them, and imported labels do not", async () => {
  const scene = await createScene({ "screening.questions": 2, "gold.share": 0 });
  await scene.admin.call("POST", "~/gold", {
    solution: solutions(1, "practice")[0],
    verdict: { firstErrors: [1], explanation: "" },
    use: "practice",
  });
  await scene.import(goldQuestions(2, "exam"), { as: "screening" });
  await scene.import(solutions(6));
  const [ada, rex] = [scene.person("ada"), scene.person("rex", "reviewer")];
  await ada.label(taking(1), 3);
  await ada.label((_, index) => taking(10, [1, "give_up", "bad_problem", 1][index]), 4);
  const [check] = (await rex.call("POST", "~/spot-checks/claim", { count: 1 })).assignments;
  await rex.submit(check, taking(3));
  const [{ id }] = (await rex.get("~/review")).cases;
  await rex.call("PUT", `~/review/${id}`, {
    action: "label",
    labels: { steps: verdict(1).steps, finishReason: "found_error" },
    activeMs: 4 * MINUTE,
  });
  scene.db.$client.exec(`update annotations set standing = iif(finish_reason = 'give_up', 'held', 'discarded')
    where kind = 'work' and finish_reason <> 'bad_problem'`);
  const own = await ada.get("~/my-time");
  await scene.admin.call("DELETE", "~/people/ada");

  const { people } = await scene.admin.get("~/time");
  const effort = (tasks, minutes) => ({ tasks, activeMs: minutes * MINUTE });
  expect(people).toMatchObject([
    {
      name: "ada",
      held: 1,
      discarded: 2,
      total: {
        ...effort(7, 43),
        declined: 2,
        activities: { practice: effort(1, 1), screening: effort(2, 2), labelling: effort(4, 40) },
      },
    },
    {
      name: "rex",
      total: { ...effort(2, 7), activities: { review: effort(1, 4), "spot-check": effort(1, 3) } },
    },
  ]);
  expect(own).toEqual({ total: people[0].total, days: people[0].days });
  expect((await rex.attempt("GET", "~/time")).status).toBe(403);

  const exported = await scene.export({ format: "stepmark" });
  const elsewhere = await createScene();
  expect((await elsewhere.import(exported)).annotations).toBeGreaterThan(0);
  expect((await elsewhere.admin.get("~/time")).people).toEqual([]);
});

test("an annotator's own figures are the same whether or not their tasks were gold, held or discarded", async () => {
  setClock("2024-05-01T12:00Z");
  const seen = [];
  for (const share of [0, 0.5]) {
    const scene = await createScene({ "gold.share": share });
    await scene.import(solutions(40));
    await scene.import(goldQuestions(40), { as: "gold" });
    const ada = scene.person("ada");
    for (const task of await ada.label((_, index) => taking(index + 1), 30))
      await ada.submit(task, taking(50));
    scene.db.$client.exec(
      "update annotations set standing = iif(id % 2, 'held', 'discarded') where kind = 'work'",
    );
    expect((await scene.admin.get("~/time")).people[0].gold > 0).toBe(share > 0);
    seen.push(await ada.get("~/my-time"));
  }
  expect(seen[0].total.activeMs).toBe(30 * 50 * MINUTE);
  expect(seen[1]).toEqual(seen[0]);
});

test("every day of every range adds up to what was submitted in it, with days off and give-ups among them", async () => {
  const random = seededRandom(8);
  const scene = await createScene();
  await scene.import(solutions(40));
  const ada = scene.person("ada");
  const done = [];
  for (let [index, at] = [0, Date.UTC(2024, 4, 1)]; index < 40; index++) {
    // Whole half days, so that many fall on midnight exactly.
    at += Math.floor(random() ** 2 * 6) * 720 * MINUTE;
    const [moment, declined] = [new Date(at).toISOString(), Number(random() < 0.3)];
    setClock(moment);
    const giveUp = { steps: [], finishReason: "give_up", reason: "Too hard", activeMs: index * MINUTE };
    await ada.label(declined ? giveUp : taking(index), 1);
    done.push({ day: moment.slice(0, 10), activeMs: index * MINUTE, declined });
  }
  for (let first = 1; first < 28; first += 2) {
    const [from, to] = [first, first + (first % 5)].map((day) => `2024-05-${String(day).padStart(2, "0")}`);
    const expected = {};
    for (const { day, activeMs, declined } of done.filter(({ day }) => day >= from && day <= to)) {
      expected[day] ??= { day, tasks: 0, activeMs: 0, declined: 0 };
      expected[day].tasks++;
      expected[day].activeMs += activeMs;
      expected[day].declined += declined;
    }
    const { days } = await ada.get(`~/my-time?from=${from}&to=${to}`);
    expect(days).toMatchObject(Object.values(expected));
  }
});

test("the report reads its two indexes, and not the annotations themselves", async () => {
  const scene = await createScene();
  const sqlite = scene.db.$client;
  const prepare = vi.spyOn(sqlite, "prepare");
  await scene.admin.get("~/time");
  const [source] = prepare.mock.calls.find(([each]) => each.includes("annotations_unusual"));
  const reads = sqlite
    .prepare(`explain query plan ${source}`)
    .all(Array(source.split("?").length - 1).fill(null))
    .flatMap(
      ({ detail }) =>
        /^\w+ annotations (.*?) \(user_id=\? AND project_id=\? AND created_at>/.exec(detail)?.[1] ?? [],
    );
  expect(reads.sort()).toEqual(
    ["unusual", "user", "user"].map((name) => `USING COVERING INDEX annotations_${name}`),
  );
});

test("the CSV has a row a person or a day, and a name cannot be a formula", async () => {
  const scene = await createScene();
  await scene.import(solutions(1));
  setClock("2024-05-01T12:00Z");
  await scene.person("=SUM(A1);@x").label(taking(90));
  const { body, headers } = await scene.admin.attempt("GET", "~/time.csv?from=2024-05-01&to=2024-05-31");
  expect(headers["content-disposition"]).toContain("p-time-2024-05-01-2024-05-31.csv");
  expect(body).toMatch(/^\uFEFFperson,from,to,time_zone,tasks,hours,active_ms,labelling_tasks,/);
  expect(body).toContain(`\r\n"'=SUM(A1);@x",2024-05-01,2024-05-31,UTC,1,1.5,5400000,1,1.5,`);
  expect(await scene.admin.get("~/time.csv?by=day&timeZone=Pacific/Auckland")).toContain(
    ",2024-05-02,Pacific/Auckland,1,1.5,",
  );
});
