import {
  DEFAULT_SETTINGS,
  SETTING_PRESETS,
  type SettingKey,
  type Settings,
  settingsSchema,
  UserError,
} from "@stepmark/core";
import { validate } from "../validate.ts";

/** Reads KEY=VALUE pairs. A list is separated by commas, and `preset` names the ready-made one. */
export function parseSettings(pairs: string[]): Partial<Settings> {
  const entries = pairs.map((pair) => {
    const [, key = "", text = ""] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (!key) throw new UserError("invalid", `"${pair}" is not of the form KEY=VALUE, such as overlap=2.`);
    if (!Object.hasOwn(DEFAULT_SETTINGS, key)) {
      throw new UserError(
        "invalid",
        `There is no setting "${key}". The settings are: ${Object.keys(DEFAULT_SETTINGS).join(", ")}.`,
      );
    }
    return [key, parseValue(key as SettingKey, text.trim())];
  });
  return validate(settingsSchema.partial(), Object.fromEntries(entries), "A setting");
}

/** What does not parse is left as text, for the schema to refuse. */
function parseValue(key: SettingKey, text: string): unknown {
  switch (typeof DEFAULT_SETTINGS[key]) {
    case "number":
      return text === "" || Number.isNaN(Number(text)) ? text : Number(text);
    case "boolean":
      return text === "true" || text === "false" ? text === "true" : text;
    case "string":
      return text;
    default:
      return text === "preset" ? SETTING_PRESETS[key] : text.split(",").filter((item) => item.trim());
  }
}
