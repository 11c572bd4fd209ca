import { describe, expect, it } from "vitest";
import { createScene, goldQuestions, solutions, verdict } from "../../testing/scene.ts";

const CODES = { finished: "CODE-DONE", screenedOut: "CODE-OUT", noConsent: "CODE-NO" };
const terms = (more = {}) => ({
  consent: "I agree.",
  maxPeople: 100,
  expiresAt: Date.now() + 3_600_000,
  completionCodes: CODES,
  ...more,
});

async function study(settings = {}, more = {}) {
  const scene = await createScene(settings);
  await scene.import(solutions(6));
  const makeLink = async (project = "p") =>
    new URL(
      (await scene.admin.call("PUT", `/projects/${project}/join-link`, terms(more))).url,
    ).searchParams.get("link");
  const secret = await makeLink();

  /** A browser, which keeps its cookie and all that it is sent. */
  function browser() {
    const cookies = {};
    const seen = [];
    const send = async (method, path, payload) => {
      const url = `/api/v1${path.replace("~", "/projects/p")}`;
      const response = await scene.app.inject({
        method,
        url,
        payload,
        cookies,
        headers: { "x-stepmark-request": "1" },
      });
      for (const { name, value } of response.cookies) cookies[name] = value;
      seen.push(response.body);
      return { status: response.statusCode, ...response.json() };
    };
    const join = (participantId, link = secret) =>
      send("POST", "/join", {
        secret: link,
        participantId,
        studyId: "s1",
        submissionId: "x1",
        consent: true,
      });
    const label = async (firstError, count) => {
      for (let done = 0; done < count; done++) {
        const [{ id }] = (await send("POST", "~/claim", {})).assignments;
        await send("PUT", `/assignments/${id}/annotation`, verdict(firstError));
      }
    };
    return {
      send,
      join,
      label,
      seen,
      code: async () => (await send("GET", "~/completion")).completion?.code,
    };
  }
  return { scene, secret, makeLink, browser };
}

describe("a completion code", () => {
  it("is sent only once the share is done, also after the link is revoked", async () => {
    const { scene, secret, browser } = await study({ maxTasksPerPerson: 2, "screening.questions": 2 });
    await scene.import(goldQuestions(2), { as: "screening" });
    const ann = browser();
    await ann.send("POST", "/join/check", { secret, participantId: "a1" });
    const { me } = await ann.join("a1");
    await scene.admin.call("DELETE", "~/join-link");
    for (let step = 0; step < 4; step++) {
      await ann.code();
      await ann.send("GET", "~/desk");
      expect(ann.seen.join()).not.toContain("CODE-");
      await ann.label(1, 1);
    }
    expect(await ann.send("POST", "~/claim", {})).toMatchObject({ assignments: [], reason: "share-done" });
    expect((await ann.send("GET", "~/completion")).completion).toEqual({
      code: "CODE-DONE",
      url: "https://app.prolific.com/submissions/complete?cc=CODE-DONE",
    });

    expect((await scene.admin.get("~/time")).people).toMatchObject([
      { name: me.name, prolific: { participantId: "a1", studyId: "s1", submissionId: "x1" } },
    ]);
    for (const by of ["person", "day"])
      expect(await scene.admin.get(`~/time.csv?by=${by}`)).toMatch(
        /,prolific_submission_id\r\n.*,a1,s1,x1\r\n$/,
      );
  });

  it("says screened out after a failed exam, which joining again does not undo", async () => {
    const { scene, browser } = await study({ "screening.questions": 2 });
    await scene.import(goldQuestions(2), { as: "screening" });
    const bo = browser();
    const { me } = await bo.join("b1");
    await bo.label(3, 2);
    expect(await bo.join("b1")).toMatchObject({ me: { name: me.name }, personalLink: null });
    expect((await bo.join("b2")).error.code).toBe("other-id");
    expect((await browser().join("B1")).error.code).toBe("joined-elsewhere");
    expect((await bo.send("POST", "~/claim", {})).reason).toBe("screening-failed");
    expect(await bo.code()).toBe("CODE-OUT");
  });

  it("says finished when the work runs out, but not to someone who did none", async () => {
    const { browser } = await study();
    const [ann, bo] = [browser(), browser()];
    await ann.join("a1");
    await bo.join("b1");
    await ann.label(1, 5);
    expect(await ann.code()).toBeUndefined();
    await ann.label(1, 1);
    expect([await ann.code(), await bo.code()]).toEqual(["CODE-DONE", undefined]);
  });

  it("says no consent, and nobody is stored", async () => {
    const { scene, secret, browser } = await study();
    expect((await browser().send("POST", "/join/decline", { secret })).completion.code).toBe("CODE-NO");
    expect((await browser().send("POST", "/join", { secret, participantId: "a1" })).status).toBe(400);
    expect(await scene.admin.get("~/people")).toHaveLength(1);
  });
});

describe("joining", () => {
  it("opens an account in another browser by the personal link, never by the id", async () => {
    const { scene, makeLink, browser } = await study();
    const [ann, other] = [browser(), browser()];
    const { me, personalLink } = await ann.join("a1");
    expect((await other.join("a1")).status).toBe(409);
    expect((await other.send("GET", "/me")).status).toBe(401);

    await scene.admin.call("POST", "/projects", { name: "second" });
    const second = await makeLink("second");
    expect((await ann.join("a1", second)).me).toMatchObject({
      name: me.name,
      projects: [{ name: "p" }, { name: "second" }],
    });
    await scene.admin.call("POST", "/projects", { name: "third" });
    expect((await other.join("a1", await makeLink("third"))).me.name).not.toBe(me.name);

    const resume = (link) => browser().send("POST", "/join/resume", { secret: link.split("#")[1] });
    expect((await resume(personalLink)).name).toBe(me.name);
    const renewed = (await ann.send("POST", "/me/personal-link")).personalLink;
    expect([(await resume(personalLink)).status, (await resume(renewed)).status]).toEqual([410, 200]);
    await scene.admin.call("PATCH", `/people/${me.name}`, { disabled: true });
    expect([(await resume(renewed)).status, (await ann.join("a1")).status]).toEqual([410, 409]);
  });

  it("ends at the cap, at the expiry and on revoking, but not for those who have joined", async () => {
    const { scene, browser } = await study({}, { maxPeople: 1 });
    const ann = browser();
    expect((await ann.join(undefined)).error.message).toMatch(/no Prolific id/);
    expect((await ann.join("{{%PROLIFIC_PID%}}")).status).toBe(400);
    await ann.join("a1");
    expect((await browser().join("b1")).error.code).toBe("link-full");
    await scene.admin.call("PUT", "~/join-link", terms({ maxPeople: 3 }));
    expect((await browser().join("b1")).status).toBe(200);
    scene.db.$client.exec("update join_links set expires_at = 1");
    expect((await browser().join("c1")).status).toBe(410);
    await scene.admin.call("PUT", "~/join-link", terms());
    expect((await scene.admin.attempt("PUT", "~/join-link", { ...terms(), basedOn: null })).code).toBe(
      "stale",
    );
    await scene.admin.call("DELETE", "~/join-link");
    expect([(await browser().join("c1")).status, (await ann.join("a1")).status]).toEqual([410, 200]);
  });

  it("is limited to 30 a minute from one address", async () => {
    const { browser } = await study({}, { completionCodes: null });
    const statuses = [];
    for (let count = 0; count < 31; count++) statuses.push((await browser().join()).status);
    expect(statuses).toEqual([...Array(30).fill(200), 429]);
  });

  it("leaves a project that can be deleted", async () => {
    const { scene, browser } = await study();
    await browser().join("a1");
    expect((await scene.finished(await scene.admin.call("POST", "~/deletion", { confirm: "p" }))).state).toBe(
      "done",
    );
    expect(scene.db.$client.prepare("select * from participants").all()).toEqual([]);
  });
});
