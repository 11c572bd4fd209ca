import { describe, expect, it } from "vitest";
import { createScene, solutions } from "../../testing/scene.ts";
import { rated } from "../../testing/team.ts";
import { labelled } from "../imports/testing/stored.ts";

/** A queue in which each solution has come with two labelers' annotations, and wants a third. */
async function withPeers(settings, annotations = [labelled(1, "x"), labelled(1, "y")]) {
  const scene = await createScene({ overlap: 3, ...settings });
  await scene.import(solutions(24, "task", () => ({ annotations, placement: "queue" })));
  return {
    scene,
    ann: scene.person("ann"),
    held: async () => (await scene.admin.get("~/progress")).states.held,
    act: (name, action) => scene.admin.call("POST", `~/annotators/${name}/actions`, { action }),
  };
}

const statusOf = async (person) => (await person.get("~/desk")).status;

// At a threshold of 0.5 each disagreement in a row adds ln 2 to the evidence, so the eleventh passes 7.
describe("the peer rule", () => {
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
