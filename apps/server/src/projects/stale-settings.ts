import type { SettingKey, Settings } from "@stepmark/core";
import { assertNotStale } from "../store/stale-write.ts";

/** Only the settings in `basedOn` are compared, so two people can change different ones at once. */
export function assertSettingsNotStale(settings: Settings, basedOn: Partial<Settings>): void {
  const keys = Object.keys(basedOn) as SettingKey[];
  const changes = keys
    .filter((key) => String(settings[key]) !== String(basedOn[key]))
    .map((key) => `${key} is now ${String(settings[key]) || "empty"}.`);
  const current = Object.fromEntries(keys.map((key) => [key, settings[key]]));
  assertNotStale(
    basedOn,
    current,
    ["Someone else has changed this since you opened it.", ...changes].join("\n"),
  );
}
