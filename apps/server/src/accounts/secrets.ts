import { hash, randomBytes } from "node:crypto";

export function newSecret(): string {
  // Hexadecimal survives chat programs and double-clicks, which trip on "-" and "_".
  return randomBytes(24).toString("hex");
}

/** A secret is 192 random bits, so a fast hash is enough to store it by. */
export function hashSecret(secret: string): string {
  return hash("sha256", secret);
}
