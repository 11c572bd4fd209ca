import { annotations, expectRatings, LABEL, press, problemOn, setUp, sums } from "../labelling/scene.ts";
import { withSqlite } from "../operations/scene.ts";
import { test as base, expect, expectAccessible, PASSWORD } from "../support/fixtures.ts";
import { signOn, startProvider } from "./provider.ts";

const test = base.extend({
  provider: async ({ stepmark }, use) => {
    const provider = await startProvider(stepmark);
    await use(provider);
    provider.stop();
  },
});

test("people are matched by email or link, and signing in again loses no rating", async ({
  stepmark,
  provider: _,
  open,
}) => {
  const { invite, ada } = await setUp(stepmark, sums(3));
  await invite("Eve@lab.test");
  const eve = await open(null, LABEL);
  await expect(eve.getByRole("button", { name: "Sign in with your organisation" })).toBeVisible();
  await expectAccessible(eve);
  await signOn(eve, "eve");
  await problemOn(eve);

  withSqlite(stepmark, (sqlite) => sqlite.exec("delete from credentials where kind = 'sign-in'"));
  await press(eve, "1 3 Enter");
  await expect(eve.getByRole("dialog", { name: "Sign in again" })).toBeVisible();
  const second = await problemOn(eve);
  await press(eve, "1 2");
  await eve.getByRole("button", { name: "Sign in with your organisation" }).click();
  await expect(eve.getByRole("dialog")).toBeHidden();
  await expectRatings(eve, ["Positive", "Neutral"]);
  expect(await problemOn(eve)).toBe(second);
  await expect
    .poll(async () => (await annotations(stepmark)).map(({ ratings }) => ratings))
    .toEqual([[1, -1]]);

  // Ada's name is no address, so her link matches her. A first try with Eve's account leaves it unused.
  const wrong = await open(null, ada.link);
  await signOn(wrong, "eve");
  await expect(wrong.getByText("already belongs to someone else")).toBeVisible();
  await expectAccessible(wrong);
  await signOn(await open(null, wrong.url()), "lovelace+unverified", "Try again");
  const later = await open(null, "/account");
  await signOn(later, "lovelace+unverified");
  await expect(later.getByRole("heading", { name: "ada", exact: true })).toBeVisible();
  await expect((await open(null, ada.link)).getByText("This link does not work")).toBeVisible();
});

test("each failure keeps the person out, and says why", async ({ stepmark, provider, open }) => {
  const { invite, admin } = await setUp(stepmark, sums(1));
  await invite("eve@lab.test");
  const refused = async (page, why) => {
    await expect(page.getByText(why)).toBeVisible();
    expect((await page.request.get("/api/v1/me")).status()).toBe(401);
  };
  const attempt = async (login, why) => {
    const page = await open(null);
    await signOn(page, login);
    await refused(page, why);
  };
  await attempt("stranger", "Nobody with that account has been invited");
  await attempt("eve+unverified", "has not verified your email");

  const eve = await open(null);
  const callback = eve.waitForRequest(/sign-on\/callback/);
  await signOn(eve, "eve");
  await problemOn(eve);
  await refused(await open(null, (await callback).url()), "begun in another browser");
  await attempt("eve+successor", "Nobody with that account has been invited");
  await admin.api("PATCH", "/people/eve@lab.test", { disabled: true });
  await attempt("eve", "Your account is disabled");

  const page = await open(null);
  await page.getByRole("button", { name: "Sign in with your organisation" }).click();
  await page.getByRole("link", { name: "Cancel" }).click();
  await refused(page, "was cancelled");
  expect(stepmark.output).not.toContain('"level":50');

  await provider.restart("a wrong secret");
  await attempt("eve", "could not accept");
  provider.stop();
  await provider.restart();
  await page.getByRole("button", { name: "Try again" }).click();
  await refused(page, "cannot be reached");
  // These two are the operator's to mend, so they are logged as errors.
  expect(stepmark.output.match(/"level":50/g)).toHaveLength(2);
  stepmark.output = "";
});

test("an admin requires sign-on, and the command line is the way back in", async ({
  stepmark,
  provider: _,
  open,
}) => {
  const { admin, ada, invite } = await setUp(stepmark, sums(1));
  const adaPage = await open(ada, "/account");
  const page = await open(admin, "/account");
  await expect(admin.api("PUT", "/sign-on", { required: true })).rejects.toThrow("Sign on yourself first");
  await page.getByRole("button", { name: "Connect your organisation's account" }).click();
  await page.getByRole("link", { name: "Cancel" }).click();
  await expect(page.getByRole("heading", { name: "Your account was not connected" })).toBeVisible();
  // A one-time link would let whoever holds a sign-in set the password, without knowing the current one.
  withSqlite(stepmark, (sqlite) =>
    expect(sqlite.prepare("select * from links where user_id is not null").all()).toEqual([]),
  );
  await page.getByRole("link", { name: "Back to your account" }).click();
  await signOn(page, "boss", "Connect your organisation's account");
  await page.getByRole("button", { name: "Require sign-on" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Require sign-on" }).click();
  await expect(page.getByText("Everyone must sign in that way.")).toBeVisible();
  await expectAccessible(page);

  const post = async (path, data) => (await adaPage.request.post(`/api/v1/${path}`, { data })).status();
  const useLink = ({ link }) => post("links/use", { secret: link.split("#")[1], password: PASSWORD });
  const withPassword = () => post("sign-in", { name: "ada", password: PASSWORD });
  await adaPage.reload();
  await expect(adaPage.getByRole("button", { name: "Sign in with your organisation" })).toBeVisible();
  await expect(adaPage.getByLabel("Password")).toHaveCount(0);
  expect([await withPassword(), await useLink(await invite("bo"))]).toEqual([403, 403]);

  expect(await useLink((await stepmark.json("user", "reset", "admin"))[0])).toBe(200);
  await stepmark.cli("sign-on", "optional");
  expect(await withPassword()).toBe(200);
});
