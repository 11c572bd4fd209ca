import type { ProjectView } from "@stepmark/core";
import { useNavigate } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { TextField } from "../../components/fields.tsx";
import { Notice } from "../../components/notice.tsx";
import { setMe, useAction, useApi, useMe } from "../../lib/queries.ts";
import { DeleteButton } from "./delete-button.tsx";

interface ProjectLifecycleProps {
  project: ProjectView;
  /** Whether the page has unsaved settings, which a rename drops. */
  unsaved: boolean;
}

export function ProjectLifecycle({
  project: { name, archivedAt },
  unsaved,
}: ProjectLifecycleProps): ReactElement {
  const me = useMe();
  const navigate = useNavigate();
  const formerName = useApi("GET /projects/{name}/deletion", { name }).data?.formerName;
  const archived = archivedAt !== null;
  const archive = useAction("PUT /projects/{name}/archived");
  const rename = useAction("PUT /projects/{name}/name", async (renamed) => {
    // The layout must find the project under both names until the URL has changed.
    setMe({
      ...me,
      projects: [...me.projects, { name: renamed.name, role: me.isAdmin ? "admin" : "manager", archived }],
    });
    await navigate({ to: "/projects/$name/settings", params: renamed, replace: true, ignoreBlocker: true });
  });
  if (formerName) {
    return (
      <Card title="Project">
        <Choice
          text={`The deletion of ${formerName} has begun, and part of it is gone. If it has stopped, delete it again to finish.`}
        >
          <DeleteButton name={name} toType={formerName} />
        </Choice>
      </Card>
    );
  }
  return (
    <Card title="Project">
      <Choice text={`It is called ${name}.`}>
        <ConfirmButton
          label="Rename"
          title={`Rename ${name}`}
          onConfirm={(value) => rename.mutateAsync({ name, body: { name: value("name") } })}
        >
          <TextField
            label="New name"
            name="name"
            defaultValue={name}
            required
            hint="Scripts that use the old name stop working. Annotators are told the new one."
          />
          {unsaved && <Notice tone="warn" title="Renaming discards the settings that you have not saved." />}
        </ConfirmButton>
      </Choice>
      <Choice
        text={
          archived
            ? "It is archived, and gives out no tasks."
            : "Archiving stops the work and keeps everything."
        }
      >
        <ConfirmButton
          label={archived ? "Restore" : "Archive"}
          title={`${archived ? "Restore" : "Archive"} ${name}?`}
          onConfirm={() => archive.mutateAsync({ name, body: { archived: !archived } })}
        >
          <p>
            {archived
              ? "Annotators will get tasks again."
              : "Nobody gets a new task, though those in people's hands can still be submitted. You can still browse and export it, and restore it at any time."}
          </p>
        </ConfirmButton>
      </Choice>
      <Choice text="Deleting removes it for good.">
        <DeleteButton name={name} toType={name} />
      </Choice>
    </Card>
  );
}

function Choice({ text, children }: { text: string; children: ReactNode }): ReactElement {
  return (
    <div className="row spread">
      <p>{text}</p>
      {children}
    </div>
  );
}
