import { onTestFinished } from "vitest";
import { addModel } from "../../../llm/models.ts";
import { startScriptedServer } from "../../../runs/testing/scripted-server.ts";
import { createScene } from "../../../testing/scene.ts";
import { nextStepScript } from "./next-step-script.ts";

/** A scene whose project asks a scripted server for three steps at a time. */
export async function createModelScene(settings = {}) {
  const scene = await createScene(settings);
  const server = await startScriptedServer();
  onTestFinished(server.close);
  server.script = nextStepScript();
  addModel(scene.db, "test", { name: "m", url: server.url, model: "m" });
  await scene.set({ model: "m", "model.candidates": 3 });
  return Object.assign(scene, { server });
}
