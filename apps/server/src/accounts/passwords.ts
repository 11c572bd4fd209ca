import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { createFairQueue } from "./fair-queue.ts";

/** OWASP's Password Storage Cheat Sheet: N = 2^17, r = 8, p = 1. Each hash names its own cost. */
const COST = { N: 2 ** 17, r: 8, p: 1 };

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFC"), salt, 32, options, (error, key) =>
      error ? reject(error) : resolve(key),
    );
  });
}

// A hash takes 128 MB, so they run one at a time.
const enqueue = createFairQueue({ waiting: 200, senders: 1000 });

/** `address` is that of whoever is asking. */
export async function hashPassword(password: string, address: string): Promise<string> {
  const salt = randomBytes(16);
  const key = await enqueue(address, () => derive(password, salt, COST));
  return ["scrypt", COST.N, COST.r, COST.p, salt.toString("base64"), key.toString("base64")].join("$");
}

/** Takes as long with no hash to check, so that the time does not tell which names exist. */
export async function verifyPassword(
  password: string,
  hash: string | null | undefined,
  address: string,
): Promise<boolean> {
  if (!hash) {
    await hashPassword(password, address);
    return false;
  }
  const [, N, r, p, salt = "", key = ""] = hash.split("$");
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  const derived = await enqueue(address, () => derive(password, Buffer.from(salt, "base64"), cost));
  return timingSafeEqual(derived, Buffer.from(key, "base64"));
}
