import type { ProjectView, SettingKey, Settings } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { ConflictNotice } from "../../components/conflict-notice.tsx";
import { Form } from "../../components/form.tsx";
import { isStale } from "../../lib/api.ts";
import { queryClient, useAction } from "../../lib/queries.ts";
import { PromptDialog } from "../runs/prompt-dialog.tsx";
import { SettingField } from "./setting-field.tsx";
import type { SettingGroup } from "./setting-groups.ts";

interface SettingsFormProps {
  project: ProjectView;
  group: SettingGroup;
  /** What has been entered in this card and not saved. */
  changes: Partial<Settings>;
  setChanges: (changes: Partial<Settings>) => void;
}

/** One card of settings, which is saved by itself. */
export function SettingsForm({ project, group, changes, setChanges }: SettingsFormProps): ReactElement {
  /** What each changed setting was when its change began. */
  const [basedOn, setBasedOn] = useState<Partial<Settings>>({});
  const dropChanges = (): void => {
    setChanges({});
    setBasedOn({});
  };
  const [editing, setEditing] = useState(false);
  const close = (): void => setEditing(false);
  const save = useAction("PATCH /projects/{name}/settings", (saved) => {
    queryClient.setQueriesData({ queryKey: ["GET /projects/{name}", { name: project.name }] }, saved);
    dropChanges();
  });
  const keepTheirs = (): void => void queryClient.invalidateQueries().then(dropChanges);
  const fields = (titles: typeof group.common): ReactElement => (
    <div className="columns halves">
      {(Object.entries(titles) as [SettingKey, string][]).map(([key, title]) => (
        <SettingField
          key={key}
          setting={key}
          title={title}
          value={changes[key] ?? project.settings[key]}
          changed={key in changes}
          onChange={(value) => {
            save.reset();
            setBasedOn({ [key]: project.settings[key], ...basedOn });
            setChanges({ ...changes, [key]: value });
          }}
        />
      ))}
    </div>
  );
  return (
    <Card title={group.title}>
      <Form
        action={save}
        submit="Save"
        disabled={Object.keys(changes).length === 0}
        aside={
          <>
            {"model" in group.common && <Button onClick={() => setEditing(true)}>Edit the prompt</Button>}
            <span role="status">{save.isSuccess && "Saved."}</span>
          </>
        }
        refusal={isStale(save.error) && <ConflictNotice action={save} onKeepTheirs={keepTheirs} />}
        onSubmit={() => save.mutate({ name: project.name, body: { ...changes, basedOn } })}
      >
        {fields(group.common)}
        {group.rare && (
          <details>
            <summary>Rarely changed</summary>
            {fields(group.rare)}
          </details>
        )}
      </Form>
      {editing && <PromptDialog prompt="step" onSaved={close} onClose={close} />}
    </Card>
  );
}
