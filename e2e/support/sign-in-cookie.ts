import { hash, randomBytes, scryptSync } from "node:crypto";
import { withSqlite } from "../operations/scene.ts";
import { PASSWORD } from "./installation.ts";

// A hash names its own cost. The real cost would add a third of a second to every sign-in.
const SALT = randomBytes(16);
const KEY = scryptSync(PASSWORD, SALT, 32, { N: 16, r: 8, p: 1 });
const PASSWORD_HASH = `scrypt$16$8$1$${SALT.toString("base64")}$${KEY.toString("base64")}`;

/** Stores what using their link would, and gives the cookie. The main journey signs in through the pages. */
export function signInCookie(stepmark, { name }) {
  const secret = randomBytes(24).toString("hex");
  withSqlite(stepmark, (sqlite) => {
    const id = sqlite
      .prepare("update users set password_hash = ? where name = ? returning id")
      .pluck()
      .get(PASSWORD_HASH, name);
    sqlite.prepare("delete from links where user_id = ?").run(id);
    sqlite
      .prepare(
        `insert into credentials (user_id, kind, secret_hash, label, created_at, used_at)
         values (@id, 'sign-in', @hash, 'Test browser', @now, @now)`,
      )
      .run({ id, hash: hash("sha256", secret), now: Date.now() });
  });
  return { name: "stepmark", value: secret, url: stepmark.url, httpOnly: true };
}
