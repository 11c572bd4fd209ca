import { once } from "node:events";
import { createServer, request } from "node:http";
import { press, problemOn, saving } from "../labelling/scene.ts";
import { expect, PASSWORD, test } from "../support/fixtures.ts";
import { logLines, sums } from "./scene.ts";

test("it works under a path prefix, whether the proxy strips it or keeps it", async ({ idle, page }) => {
  let strips = true;
  const strays = [];
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith("/team/labels/")) strays.push(url);
    const path = strips ? url.replace("/team/labels", "") : url;
    const onward = request(idle.url, {
      path,
      method,
      headers: { ...headers, "x-forwarded-for": "127.0.0.9" },
    });
    onward.on("response", (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)));
    incoming.pipe(onward.on("error", () => outgoing.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const base = `http://127.0.0.1:${proxy.address().port}/team/labels/`;
  try {
    await idle.start({ STEPMARK_PUBLIC_URL: base, STEPMARK_TRUST_PROXY: "127.0.0.1" });
    await idle.import("p", sums(2));
    await expect.poll(() => idle.output).toContain(`${base}welcome#`);
    await page.goto(/http\S+welcome#\w+/.exec(idle.output)[0]);
    await page.getByLabel("Name").fill("boss");
    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await expect(page).not.toHaveURL(/welcome/);

    strips = false;
    await page.goto(`${base}projects/p/label`);
    await problemOn(page);
    await press(page, "1 3 Enter");
    await expect(saving(page)).toHaveText("Saved");
    await expect(page.getByText("1 today")).toBeVisible();
    expect(await idle.export("p")).toHaveLength(1);
    expect(await page.context().cookies()).toMatchObject([{ path: "/team/labels", httpOnly: true }]);
    expect(logLines(idle)).toContainEqual(
      expect.objectContaining({ msg: "signed in with a link", address: "127.0.0.9" }),
    );
    expect(strays).toEqual([]);
  } finally {
    proxy.close().closeAllConnections();
  }
});
