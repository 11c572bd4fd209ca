import { plural, SETTING_HELP, SETTING_PRESETS, type SettingKey, type Settings } from "@stepmark/core";
import { type ReactElement, type ReactNode, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Checkbox, Select, TextField } from "../../components/fields.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";

type Value = Settings[SettingKey];

interface SettingFieldProps {
  setting: SettingKey;
  title: string;
  value: Value;
  /** Whether the value is one that has been typed and not yet saved. */
  changed: boolean;
  onChange: (value: Value) => void;
}

/** The control that fits a setting's type, with its description and its name on the command line. */
export function SettingField({ setting, title, value, changed, onChange }: SettingFieldProps): ReactElement {
  // What is typed is kept apart from the value, so that "0." and "a, " can be typed.
  const [typed, setTyped] = useState("");
  const text = changed ? typed : Array.isArray(value) ? value.join(", ") : String(value);
  const hint = (
    <>
      {SETTING_HELP[setting]} <code>{setting}</code>
    </>
  );
  if (typeof value === "boolean")
    return <Checkbox name={setting} label={title} hint={hint} checked={value} onChange={onChange} />;

  if (setting === "consensus")
    return (
      <Select
        name={setting}
        label={title}
        hint={hint}
        value={String(value)}
        options={{ majority: "Majority", weighted: "Weighted by reliability" }}
        onChange={onChange}
      />
    );
  if (typeof value === "string") return <NameField {...{ setting, title, hint, value, onChange }} />;

  const isNumber = typeof value === "number";
  const type = (entered: string): void => {
    setTyped(entered);
    onChange(isNumber ? Number(entered) : entered.split(",").flatMap((item) => item.trim() || []));
  };
  const preset = SETTING_PRESETS[setting]?.join(", ");
  return (
    <div className="field">
      <TextField
        name={setting}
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

/** A model or a scorer is picked from those that exist. Only the command line can add a model. */
function NameField(
  props: Omit<SettingFieldProps, "changed"> & { value: string; hint: ReactNode },
): ReactElement {
  const { setting, title, hint, value, onChange } = props;
  const { data, error } = useApi("GET /projects/{name}/setting-choices", { name: useProjectName() });
  const isModel = setting === "model";
  const names = (isModel ? data?.models : data?.scorers) ?? [];
  const options = {
    [value]: data ? `${value} (removed)` : value,
    ...Object.fromEntries(names.map((name) => [name, name])),
    "": "None",
  };
  return (
    <div className="field">
      <Select name={setting} label={title} {...{ hint, value, options, onChange }} />
      <ErrorNotice error={error} />
      {isModel && data?.models.length === 0 && (
        <p className="muted small">
          This project has none. One is connected with <code>stepmark model add</code> on the server, and an
          admin allows managers to use it.
        </p>
      )}
      {!isModel && !!data?.unscoredGold && (
        <Notice tone="warn" title="No suggestions are being shown.">
          This scorer has not scored {plural(data.unscoredGold, "hidden gold question")}, which would stand
          out without them. Score all the gold first.
        </Notice>
      )}
    </div>
  );
}
