import { describe, expect, it } from "vitest";
import { solutions, verdict } from "../../testing/scene.ts";
import { rated, team } from "../../testing/team.ts";

describe("review", () => {
  it("gets bad-problem reports, repeated give-ups and unsure flags, which stay out of training", async () => {
    const { a, b, reasons, training } = await team("ab", {}, solutions(4));
    const answers = [
      "bad_problem",
      "give_up",
      { ...verdict(0), steps: [{ rating: -1, unsure: true }] },
      "give_up",
    ];
    await a.label((_, index) => answers[index]);
    await b.label(({ problem }) => (problem === "task 1" ? "give_up" : 0));
    expect(await reasons()).toEqual(["bad-problem", "give-ups", "unsure"]);
    expect(await training()).toEqual([[b.user.labeler, [-1]]]);
  });

  async function disputed() {
    const context = await team("ab", { overlap: 2, "gold.share": 1 }, solutions(1));
    [context.ofA] = await context.a.label(rated(0, 1, -1));
    [context.ofB] = await context.b.label(rated(0, -1));
    const [{ id }] = (await context.rev.get("~/review")).cases;
    const reviewed = await context.rev.get(`~/review/${id}`);
    return {
      ...context,
      reviewed,
      decide: (body, who = context.rev) => who.attempt("PUT", `~/review/${id}`, body),
    };
  }

  it("gives the reviewer's first error, with the majority's ratings before it", async () => {
    const { rev, decide, training } = await disputed();
    await decide({ action: "label", labels: rated(1, 1, 1, -1) });
    expect(await training()).toEqual([[rev.user.labeler, [0, 1, 1, -1]]]);
  });

  it("shows the overruled annotator why, and goes back to review when they contest it", async () => {
    const { a, b, ofB, rev, reviewed, decide, reasons, training } = await disputed();
    await decide({ action: "accept", annotation: reviewed.annotations[0].id, note: "Step 2 is fine." });
    expect(await a.get("~/feedback")).toEqual([]);
    expect(await b.get("~/feedback")).toMatchObject([
      { id: ofB.id, from: "reviewer", firstError: 1, accepted: [2] },
    ]);
    expect((await b.get(`/assignments/${ofB.id}/feedback`)).verdict.explanation).toBe("Step 2 is fine.");
    expect((await b.attempt("PUT", `/assignments/${ofB.id}/annotation`, verdict(2))).code).toBe(
      "verdict-shown",
    );

    await b.call("POST", `/assignments/${ofB.id}/contest`, { note: "It divides by zero." });
    expect([await reasons(), await training()]).toEqual([["contested"], []]);
    expect((await rev.get(`~/review/${reviewed.id}`)).annotations.map(({ contest }) => contest)).toEqual([
      null,
      "It divides by zero.",
      null,
    ]);
    await decide({ action: "accept", annotation: reviewed.annotations[1].id });
    expect(await training()).toEqual([[rev.user.labeler, [0, -1]]]);
    expect([await a.get("~/feedback"), await b.get("~/feedback")]).toMatchObject([
      [{ agreed: false }],
      [{ agreed: true }],
    ]);
  });

  it("refuses a decision on a case that has changed, or that someone has just settled", async () => {
    const { scene, b, ofB, reviewed, decide } = await disputed();
    await b.submit(ofB, 0);
    expect((await decide({ action: "withdraw", version: reviewed.version })).code).toBe("case-changed");
    await decide({ action: "withdraw" }, scene.person("other", "reviewer"));
    expect((await decide({ action: "withdraw" })).code).toBe("not-in-review");
    expect((await scene.exportText({ training: true })).summary).toMatchObject({
      records: 0,
      leftOut: { withdrawn: 1 },
    });
  });

  it("counts the time of a withdrawal as the reviewer's work", async () => {
    const { rev, decide } = await disputed();
    await decide({ action: "withdraw", activeMs: 90_000 });
    expect((await rev.get("~/desk")).today).toEqual({ annotations: 1, activeMs: 90_000 });
  });

  it("is never by someone who labelled the solution, admin or not", async () => {
    const { scene, rev } = await team("", { overlap: 2 });
    await rev.label(0);
    await scene.admin.label(1);
    const [{ id }] = (await scene.person("other", "reviewer").get("~/review")).cases;
    for (const who of [rev, scene.admin]) {
      expect(await who.get("~/review")).toMatchObject({ cases: [], total: 0, own: 1 });
      expect((await who.attempt("PUT", `~/review/${id}`, { action: "label", labels: rated(-1) })).code).toBe(
        "own-annotation",
      );
    }
  });

  it("makes gold that counts towards pausing only once three people have matched it blind", async () => {
    const { scene, a, b, reviewed, decide } = await disputed();
    await decide({ action: "accept", annotation: reviewed.annotations[0].id, asGold: true });
    expect(await b.get("~/feedback")).toMatchObject([{ from: "reviewer", accepted: [2] }]);
    await scene.import(solutions(1, "more"));
    expect((await a.claim()).assignments[0].problem).toBe("more 0");
    const counted = async () => (await scene.admin.get("~/annotators/c")).annotator.gold.answered;
    await scene.person("c").label(0, 1);
    for (const name of "de") await scene.person(name).label(2, 1);
    expect(await counted()).toBe(0);
    expect((await scene.admin.get("~/annotators/c")).annotator.evidence).toBe(0);
    await scene.person("f").label(2, 1);
    expect(await counted()).toBe(1);
  });
});
