import type { PromptName } from "@stepmark/core";
import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { TextArea } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Loaded } from "../../components/states.tsx";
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
  const prompts = useApi("GET /projects/{name}/prompts", { name }, { gcTime: 0 });
  const save = useAction("PUT /projects/{name}/prompts/{prompt}", () => {
    onSaved();
    onClose();
  });
  const store = (text: string | null): void => save.mutate({ name, prompt, body: { text } });
  return (
    <Dialog title={`The ${prompt} prompt`} onClose={onClose} wide>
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
                onCancel={onClose}
                aside={edited && <Button onClick={() => store(null)}>Bring the default back</Button>}
              >
                <TextArea
                  label="Prompt"
                  name="text"
                  className="code"
                  rows={16}
                  defaultValue={text}
                  hint={`It must hold ${listed(required)}${optional.length > 0 ? `, and may hold ${listed(optional)}` : ""}. Keep the form of reply that it asks for. After an edit, every call is made afresh.`}
                />
              </Form>
            ))
        }
      </Loaded>
    </Dialog>
  );
}
