import { UserError } from "@stepmark/core";
import { describeBytes, LIMITS } from "./limits.ts";

export const TOO_LARGE = `is longer than ${LIMITS.recordCharacters.toLocaleString("en")} characters, the limit for one record`;
export const TOO_DEEP = `nests lists and objects more than ${LIMITS.nesting} deep, which is the limit`;

export function emptyFile(): UserError {
  return new UserError("empty-file", "The file is empty: it holds no records.");
}

export function cutOff(how: string): UserError {
  return new UserError("cut-off", `The file is cut off: ${how}. Copy or download it again.`);
}

export function damaged(kind: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const detail = error instanceof Error ? error.message : String(error);
  return new UserError("damaged-file", `The ${kind} is damaged (${detail}). Save or download it again.`);
}

export function tooManyFiles(): UserError {
  const most = LIMITS.filesPerImport.toLocaleString("en");
  return new UserError(
    "too-many-files",
    `One import takes at most ${most} files. Import them in parts.`,
    413,
  );
}

export function recordTooLarge(place: string): UserError {
  return new UserError("record-too-large", `The record at ${place} ${TOO_LARGE}.`, 413);
}

export function unpacksTooLarge(what: string, limit: number, remedy: string): UserError {
  const message = `${what} unpacks to more than ${describeBytes(limit)}, which is the limit. ${remedy}`;
  return new UserError("unpacked-too-large", message, 413);
}
