import { UserError } from "@stepmark/core";

/** A failure of the machine in words that its user can act on, or null for a fault in Stepmark itself. */
export function explainError(error: unknown): UserError | null {
  if (error instanceof UserError) return error;
  const { code: given, path, cause } = (error ?? {}) as { code?: unknown; path?: string; cause?: unknown };
  // Some libraries give a number, or null.
  const code = String(given);
  if (code === "ENOSPC" || code === "EDQUOT" || code === "SQLITE_FULL") {
    return new UserError(
      "disk-full",
      "The server's disk is full, so this was not saved. Free some space and try again.",
      507,
    );
  }
  if (code.startsWith("SQLITE_IOERR") || code === "EFBIG") {
    return new UserError(
      "disk-error",
      "The server could not write to its disk, so this was not saved. The disk may be full: free some space and try again.",
      507,
    );
  }
  if (code.startsWith("SQLITE_BUSY")) {
    return new UserError("busy", "Another process has kept the database locked. Try again in a moment.", 503);
  }
  if (code === "SQLITE_NOTADB" || code.startsWith("SQLITE_CORRUPT")) {
    return new UserError(
      "damaged",
      "stepmark.db in the data folder is damaged, or is not a database. Bring back a backup with `stepmark restore FILE`.",
      500,
    );
  }
  if (code === "SQLITE_CANTOPEN" || code.startsWith("SQLITE_READONLY")) {
    return new UserError(
      "no-access",
      "The data folder cannot be written to. Check its owner and permissions.",
      500,
    );
  }
  if (
    error instanceof Error &&
    /Could not locate the bindings file|NODE_MODULE_VERSION/.test(error.message)
  ) {
    return new UserError(
      "not-compiled",
      "SQLite's module is not compiled for this version of Node.js. Install Stepmark again, and let npm run the install script of better-sqlite3.",
      500,
    );
  }
  const trouble = FILE_TROUBLE[code];
  if (trouble && path) return new UserError("file", `${path} ${trouble}`, 500);
  return cause ? explainError(cause) : null;
}

const FILE_TROUBLE: Record<string, string> = {
  ENOENT: "does not exist. Check the path.",
  EACCES: "may not be opened. Check its owner and permissions.",
  EROFS: "is on a read-only disk.",
  EISDIR: "is a folder, where a file was expected.",
  ENOTDIR: "lies under a file, where a folder was expected.",
  EEXIST: "is a file, where a folder was expected.",
};
