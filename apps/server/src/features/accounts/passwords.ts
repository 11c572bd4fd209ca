import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";

/** OWASP's Password Storage Cheat Sheet: N = 2^17, r = 8, p = 1. Each hash names its own cost. */
const COST = { N: 2 ** 17, r: 8, p: 1 };

// A hash takes 128 MB, so they run one at a time.
let turn: Promise<unknown> = Promise.resolve();

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  const key = turn.then(
    () =>
      new Promise<Buffer>((resolve, reject) => {
        scrypt(password.normalize("NFC"), salt, 32, options, (error, result) =>
          error ? reject(error) : resolve(result),
        );
      }),
  );
  turn = key.catch(() => {});
  return key;
}

export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await derive(password, salt, COST);
  return ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64"), key.toString("base64")].join("$");
}

/** Takes as long with no hash to check, so that the time does not tell which names exist. */
export async function verifyPassword(password: string, hash: string | null | undefined): Promise<boolean> {
  if (!hash) {
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = "", key = ""] = hash.split("$");
  const derived = await derive(password, Buffer.from(salt, "base64"), {
    N: Number(N),
    r: Number(r),
    p: Number(p),
  });
  return timingSafeEqual(derived, Buffer.from(key, "base64"));
}
