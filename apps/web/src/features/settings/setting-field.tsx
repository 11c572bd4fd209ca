import { SETTING_PRESETS, type SettingKey, type Settings, settingsSchema } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Checkbox, TextField } from "../../components/fields.tsx";

type Value = Settings[SettingKey];

interface SettingFieldProps {
  setting: SettingKey;
  title: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** The control that fits a setting's type, with its description and its name on the command line. */
export function SettingField({ setting, title, value, onChange }: SettingFieldProps): ReactElement {
  // What is typed is kept apart from the value, so that "0." and "a, " can be typed.
  const [text, setText] = useState(Array.isArray(value) ? value.join(", ") : String(value));
  const hint = (
    <>
      {settingsSchema.shape[setting].description} <code>{setting}</code>
    </>
  );
  if (typeof value === "boolean")
    return <Checkbox label={title} hint={hint} checked={value} onChange={onChange} />;

  const isNumber = typeof value === "number";
  const type = (typed: string): void => {
    setText(typed);
    onChange(isNumber ? Number(typed) : typed.split(",").flatMap((item) => item.trim() || []));
  };
  const preset = SETTING_PRESETS[setting]?.join(", ");
  return (
    <div className="field">
      <TextField
        label={title}
        hint={hint}
        value={text}
        onChange={(event) => type(event.target.value)}
        {...(isNumber
          ? { type: "number", step: "any", required: true, className: "short" }
          : { placeholder: "None. Separate names with commas" })}
      />
      {preset && text === "" && (
        <div className="row">
          <Button compact onClick={() => type(preset)}>
            Use the preset
          </Button>
          <span className="muted small">{preset}</span>
        </div>
      )}
    </div>
  );
}
