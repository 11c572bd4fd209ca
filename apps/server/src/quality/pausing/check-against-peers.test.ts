import { describe, expect, it } from "vitest";
import { labelled } from "../../imports/testing/stored.ts";
import { createScene, solutions } from "../../testing/scene.ts";
import { rated } from "../../testing/team.ts";

/** A queue in which each solution has come with two labelers' annotations, and wants a third. */
async function withPeers(settings, annotations = [labelled(1, "x"), labelled(1, "y")]) {
  const scene = await createScene({ overlap: 3, ...settings });
  await scene.import(solutions(24, "task", () => ({ annotations, placement: "queue" })));
  return {
    scene,
    ann: scene.person("ann"),
    held: async () => (await scene.admin.get("~/progress")).states.held,
    statusLog: async () =>
      (await scene.admin.get("~/audit-log")).entries
        .filter(({ topic }) => topic === "status")
        .map(({ summary }) => summary),
    act: (name, action) => scene.admin.call("POST", `~/annotators/${name}/actions`, { action }),
  };
}

const statusOf = async (person) => (await person.get("~/desk")).status;

// At a threshold of 0.5 each disagreement in a row adds ln 2 to the evidence, so the seventh passes 4.5 and the eleventh 7.
const WARNED = "Warned ann, who has been differing from peers.";

describe("the peer rule", () => {
  it("warns at the seventh disagreement, tells the annotator and the admin, and pauses at the eleventh", async () => {
    const { scene, ann, statusLog } = await withPeers();
    await ann.label(3, 6);
    expect(await statusOf(ann)).toBe("active");
    await ann.label(3, 1);
    expect(await ann.get("~/desk")).toMatchObject({
      status: "warned",
      notice: expect.stringMatching(/differed from other people's/),
    });
    expect((await scene.admin.get("~/annotators/ann")).annotator.status).toBe("warned");
    expect(JSON.stringify(await scene.admin.get("~/alerts"))).toContain(
      "ann has been warned for differing from peers.",
    );
    expect(await ann.label(3)).toHaveLength(4);
    expect(await statusLog()).toEqual([expect.stringMatching(/^ann was paused/), WARNED]);
  });

  it("ends a warning once they agree again, or the rule is turned off", async () => {
    const { scene, ann } = await withPeers();
    await ann.label(3, 7);
    await scene.set({ "agreement.annotator": 0 });
    expect(await statusOf(ann)).toBe("active");
    await scene.set({ "agreement.annotator": 0.5 });
    expect(await statusOf(ann)).toBe("warned");
    await ann.label(1, 1);
    expect(await statusOf(ann)).toBe("active");
  });

  it("warns first even where one slip is evidence enough for a pause", async () => {
    const { ann } = await withPeers({ "agreement.annotator": 1 });
    await ann.label(1, 10);
    await ann.label(3, 1);
    expect(await statusOf(ann)).toBe("warned");
    await ann.label(3, 1);
    expect(await statusOf(ann)).toBe("paused");
  });

  it("logs a warning that a peer's annotation brings, and not again at the tie-break", async () => {
    const { scene, ann, statusLog } = await withPeers({ maxOverlap: 4 }, [labelled(1, "x")]);
    const [bo, cy] = ["bo", "cy"].map((name) => scene.person(name));
    await ann.label(3, 7);
    await bo.label(0, 7);
    const ofAnn = async () => (await statusLog()).filter((line) => line.includes("ann"));
    expect(await ofAnn()).toEqual([WARNED]);
    expect(await cy.label(1)).toHaveLength(24);
    expect(await ofAnn()).toEqual([WARNED]);
  });

  it("holds the work that it compared, and forgets it at a reinstatement", async () => {
    const { ann, held, act } = await withPeers();
    expect(await ann.label(3)).toHaveLength(11);
    expect([await statusOf(ann), await held()]).toEqual(["paused", 11]);
    await act("ann", "reinstate");
    await ann.label(3, 1);
    expect([await statusOf(ann), await held()]).toEqual(["active", 11]);
  });

  it("does not judge a reviewer", async () => {
    const { scene } = await withPeers();
    const rev = scene.person("rev", "reviewer");
    expect(await rev.label(3, 12)).toHaveLength(12);
    expect(await statusOf(rev)).toBe("active");
  });

  it("does not count tie-breaks", async () => {
    const { ann } = await withPeers({ overlap: 2 }, [labelled(0, "x"), labelled(1, "y")]);
    expect(await ann.label(3, 12)).toHaveLength(12);
    expect(await statusOf(ann)).toBe("active");
  });

  it("does not count held work against anyone else", async () => {
    const { scene, ann, act } = await withPeers({}, [labelled(1, "x")]);
    await scene.person("bo").label(1, 12);
    await act("bo", "pause");
    expect(await ann.label(3, 12)).toHaveLength(12);
    expect(await statusOf(ann)).toBe("active");
  });

  it("under every-step lets pass a difference after the first error", async () => {
    const steps = rated(1, -1, -1, 1).steps;
    const peers = ["x", "y"].map((labeler) => labelled(1, labeler, { steps }));
    const { ann } = await withPeers({ protocol: "every-step" }, peers);
    expect(await ann.label(rated(1, -1, 1, -1), 12)).toHaveLength(12);
    expect(await statusOf(ann)).toBe("active");
  });
});
