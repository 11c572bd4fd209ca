import type { Job } from "@stepmark/core";
import { useNavigate } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Meter } from "../../components/meter.tsx";
import { call } from "../../lib/api.ts";
import { setMe, useMe, useSingleMutation } from "../../lib/queries.ts";

export function DeleteButton({ name, toType }: { name: string; toType: string }): ReactElement {
  const me = useMe();
  const navigate = useNavigate();
  const [typed, setTyped] = useState<string | null>(null);
  const [progress, setProgress] = useState<Job>();
  // Not `useJob`, which would refetch the deleted project when the job ends.
  const deletion = useSingleMutation({
    mutationFn: async (confirm: string) => {
      let job = await call("POST /projects/{name}/deletion", { name, body: { confirm } });
      while (job.state === "running") {
        setProgress(job);
        job = await call("GET /jobs/{id}", { id: job.id, query: { wait: 0.4 } });
      }
      if (job.state !== "done")
        throw new Error(`${job.error?.message}\nTo finish, an admin opens the project and deletes it again.`);
      await navigate({ to: "/", replace: true, ignoreBlocker: true });
      setMe({ ...me, projects: me.projects.filter((project) => project.name !== name) });
    },
  });
  const close = (): void => setTyped(null);
  return (
    <>
      <Button onClick={() => setTyped("")}>Delete</Button>
      {typed !== null && (
        <Dialog title={`Delete ${toType}?`} onClose={deletion.isPending ? undefined : close}>
          <Form
            action={deletion}
            submit="Delete for good"
            danger
            disabled={typed.trim().normalize("NFC") !== toType}
            onSubmit={() => deletion.mutate(typed)}
            onCancel={deletion.isPending ? undefined : close}
          >
            <p>
              Its solutions, annotations, gold, scores, time records and export files are all deleted, and
              this cannot be undone. Download first what you want to keep. People's accounts stay.
            </p>
            <TextField
              label={`Type ${toType} to confirm`}
              autoComplete="off"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            {deletion.isPending && progress && (
              <>
                <span role="status">{progress.activity}</span>
                <Meter label={progress.activity} parts={[{ share: progress.progress, tone: "info" }]} />
              </>
            )}
          </Form>
        </Dialog>
      )}
    </>
  );
}
