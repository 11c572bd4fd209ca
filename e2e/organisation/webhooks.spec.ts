import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";
import { setUp, sums } from "../labelling/scene.ts";
import { expect, expectAccessible, test } from "../support/fixtures.ts";

const SECRET = `whsec_${Buffer.alloc(32, "k").toString("base64")}`;
// For the commands and the server alike.
process.env.TEST_HOOK_SECRET = SECRET;

test("an event outlives a kill, holds no request up, and can be sent again", async ({ stepmark, open }) => {
  const got = [];
  let answers = true;
  const receiver = createServer(async (request, response) => {
    const { type } = new Webhook(SECRET).verify(await text(request), request.headers);
    got.push([type, request.headers["webhook-id"]]);
    if (answers) response.end();
  }).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  try {
    const { admin, ada } = await setUp(stepmark, sums(1));
    const url = `http://127.0.0.1:${receiver.address().port}/`;
    await stepmark.cli(
      "webhook",
      "add",
      "ci",
      "--url",
      url,
      "--secret-env",
      "TEST_HOOK_SECRET",
      "--project",
      "p",
    );
    expect(await stepmark.json("webhook", "list")).toMatchObject([
      { name: "ci", url, project: "p", events: null },
    ]);
    expect(await stepmark.cli("webhook", "test", "ci")).toContain("Delivered");

    answers = false;
    const [{ id }] = (await ada.api("POST", "/projects/p/claim", {})).assignments;
    await ada.api("PUT", `/assignments/${id}/annotation`, {
      steps: [{ rating: -1 }],
      finishReason: "found_error",
    });
    await expect.poll(() => got.length).toBe(2);
    await admin.api("POST", "/projects/p/annotators/ada/actions", { action: "pause" });
    await stepmark.stop("SIGKILL");
    await stepmark.export("p");
    answers = true;
    await stepmark.start();
    await expect
      .poll(() => got.map(([type]) => type))
      .toEqual(["webhook.test", "queue.finished", "queue.finished", "annotator.paused", "export.finished"]);
    expect(got[2]).toEqual(got[1]);

    const page = await open(admin, "/projects/p/settings");
    const row = page.getByRole("row", { name: /queue\.finished.*Delivered/ });
    await row.getByRole("button", { name: "Send again" }).click();
    await expect.poll(() => got[5]).toEqual(got[1]);
    await expectAccessible(page);
  } finally {
    receiver.close().closeAllConnections();
  }
  expect(await stepmark.run(["webhook", "test", "ci"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("ECONNREFUSED"),
  });
  await stepmark.cli("webhook", "remove", "ci");
  expect(await stepmark.json("webhook", "list")).toEqual([]);
});
