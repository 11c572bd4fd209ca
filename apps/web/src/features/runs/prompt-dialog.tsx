import type { PromptName } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { ConflictNotice } from "../../components/conflict-notice.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { TextArea } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Loaded } from "../../components/states.tsx";
import { DiscardDialog, UnsavedWork } from "../../components/unsaved-work.tsx";
import { isStale } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";

interface PromptDialogProps {
  prompt: PromptName;
  onSaved: () => void;
  onClose: () => void;
}

const listed = (names: string[]): string => names.map((each) => `{{${each}}}`).join(" and ");

export function PromptDialog({ prompt, onSaved, onClose }: PromptDialogProps): ReactElement {
  const name = useProjectName();
  // Bypass the cache: the field reads its initial text only once.
  const prompts = useApi("GET /projects/{name}/prompts", { name }, { gcTime: 0, staleTime: "static" });
  const basedOn = prompts.data?.find((each) => each.name === prompt)?.text;
  const [changed, setChanged] = useState(false);
  const [leaving, setLeaving] = useState(false);
  const leave = (): void => (changed ? setLeaving(true) : onClose());
  const save = useAction("PUT /projects/{name}/prompts/{prompt}", () => {
    onSaved();
    onClose();
  });
  const store = (text: string | null): void => save.mutate({ name, prompt, body: { text, basedOn } });
  return (
    <Dialog title={`The ${prompt} prompt`} onClose={leave} wide>
      {changed && <UnsavedWork what="your changes to the prompt" />}
      {leaving && (
        <DiscardDialog
          what="your changes to the prompt"
          onKeep={() => setLeaving(false)}
          onDiscard={onClose}
        />
      )}
      <Loaded query={prompts}>
        {(all) =>
          all
            .filter((each) => each.name === prompt)
            .map(({ text, edited, required, optional }) => (
              <Form
                key={prompt}
                action={save}
                submit="Save"
                onSubmit={(value) => store(value("text"))}
                onCancel={leave}
                refusal={isStale(save.error) && <ConflictNotice action={save} onKeepTheirs={onClose} />}
                aside={edited && <Button onClick={() => store(null)}>Bring the default back</Button>}
              >
                <TextArea
                  label="Prompt"
                  name="text"
                  className="code"
                  rows={16}
                  defaultValue={text}
                  onChange={({ target }) => setChanged(target.value !== text)}
                  hint={`It must hold ${listed(required)}${optional.length > 0 ? `, and may hold ${listed(optional)}` : ""}. Keep the form of reply that it asks for. After an edit, every call is made afresh.`}
                />
              </Form>
            ))
        }
      </Loaded>
    </Dialog>
  );
}
