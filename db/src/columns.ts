import { customType, integer } from "drizzle-orm/sqlite-core";

// Drizzle's own JSON and boolean modes turn a null bound to a prepared statement into "null" and 0.

export function json<T>() {
  return customType<{ data: T; driverData: string | null }>({
    dataType: () => "text",
    toDriver: (value) => (value === null || value === undefined ? null : JSON.stringify(value)),
    fromDriver: (value) => JSON.parse(value as string) as T,
  })();
}

export const flag = customType<{ data: boolean; driverData: number | null }>({
  dataType: () => "integer",
  toDriver: (value) => (value === null || value === undefined ? null : Number(value)),
  fromDriver: (value) => value === 1,
});

/** Milliseconds since 1970, UTC. */
export const moment = integer;
