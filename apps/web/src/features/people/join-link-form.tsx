import { DAY_MS, type JoinLinkView } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { ConflictNotice } from "../../components/conflict-notice.tsx";
import { Checkbox, TextArea, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { UnsavedWork } from "../../components/unsaved-work.tsx";
import { isStale } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { queryClient, useAction } from "../../lib/queries.ts";

const CODES = {
  finished: "Code for finishing",
  screenedOut: "Code for being screened out",
  noConsent: "Code for no consent",
};
const FORTNIGHT_MS = 14 * DAY_MS;

export function JoinLinkForm({
  link,
  onClose,
}: {
  link: JoinLinkView | null;
  onClose: () => void;
}): ReactElement {
  const name = useProjectName();
  const save = useAction("PUT /projects/{name}/join-link", onClose);
  const [consent, setConsent] = useState(link?.consent ?? "");
  const [prolific, setProlific] = useState(!!link?.completionCodes);
  const submit = (value: (name: string) => string): void => {
    const code = (key: keyof typeof CODES): string => value(`completionCodes.${key}`);
    save.mutate({
      name,
      body: {
        consent,
        maxPeople: Number(value("maxPeople")),
        expiresAt: new Date(`${value("expiresAt")}T23:59:59`).getTime(),
        completionCodes: prolific
          ? { finished: code("finished"), screenedOut: code("screenedOut"), noConsent: code("noConsent") }
          : null,
        basedOn: link && {
          consent: link.consent,
          maxPeople: link.maxPeople,
          expiresAt: link.expiresAt,
          completionCodes: link.completionCodes,
        },
      },
    });
  };
  // Swedish dates are in the form that the field takes.
  const lastDay = new Date(link?.expiresAt ?? Date.now() + FORTNIGHT_MS).toLocaleDateString("sv");
  return (
    <Form
      action={save}
      submit={link ? "Save" : "Make the link"}
      onSubmit={submit}
      onCancel={onClose}
      refusal={
        isStale(save.error) && (
          <ConflictNotice
            action={save}
            onKeepTheirs={() => void queryClient.invalidateQueries().then(onClose)}
          />
        )
      }
    >
      {consent !== (link?.consent ?? "") && <UnsavedWork what="the consent text" />}
      <TextArea
        label="Consent text"
        name="consent"
        hint="What people agree to before they join, in Markdown. The guidelines are shown after it."
        rows={6}
        required
        autoFocus
        value={consent}
        onChange={({ target }) => setConsent(target.value)}
      />
      <div className="columns">
        <TextField
          label="Most people"
          name="maxPeople"
          type="number"
          min={1}
          required
          defaultValue={link?.maxPeople ?? 100}
        />
        <TextField label="Last day" name="expiresAt" type="date" required defaultValue={lastDay} />
      </div>
      <Checkbox
        label="People come from Prolific"
        hint="Limit each person's tasks under Settings, so that their part has an end."
        checked={prolific}
        onChange={setProlific}
      />
      {prolific && (
        <div className="columns">
          {Object.entries(CODES).map(([key, label]) => (
            <TextField
              key={key}
              label={label}
              name={`completionCodes.${key}`}
              required
              autoComplete="off"
              defaultValue={link?.completionCodes?.[key as keyof typeof CODES]}
            />
          ))}
        </div>
      )}
    </Form>
  );
}
