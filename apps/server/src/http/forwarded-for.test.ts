import { expect, onTestFinished, test, vi } from "vitest";
import { buildApp } from "../app/build-app.ts";
import { createScene } from "../testing/scene.ts";

test("an address in X-Forwarded-For is read with or without a port, through any trusted proxy", async () => {
  vi.stubEnv("STEPMARK_TRUST_PROXY", "loopback,10.0.0.0/8");
  onTestFinished(() => vi.unstubAllEnvs());
  const app = await buildApp((await createScene()).db);
  onTestFinished(() => app.close());
  app.get("/address", { config: { access: "public" } }, (request) => request.ip);
  for (const [header, address] of [
    ["192.0.2.7:51234", "192.0.2.7"],
    ["192.0.2.7:51234, 10.0.0.4:443", "192.0.2.7"],
    ["192.0.2.1, 192.0.2.7:80", "192.0.2.7"],
    ["[2001:db8::7]:51234", "2001:db8::7"],
    ["[2001:db8::7]", "2001:db8::7"],
    ["2001:db8::7:443", "2001:db8::7:443"],
  ])
    expect((await app.inject({ url: "/address", headers: { "x-forwarded-for": header } })).body).toBe(
      address,
    );
});
