import type { ImportOptions } from "@stepmark/core";
import { useMutation } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import { type ReactElement, useRef, useState } from "react";
import { Card } from "../../components/card.tsx";
import { ProgressBar } from "../../components/job-progress.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { useProjectName } from "../../lib/project.ts";
import type { ChosenFile } from "./chosen-files.ts";
import { FileDrop } from "./file-drop.tsx";
import { ImportForm, type TargetOptions } from "./import-form.tsx";
import { TARGETS } from "./targets.ts";
import { uploadAll } from "./upload.ts";

/** The import wizard. Files are uploaded once, and those uploads are previewed, checked and imported. */
export function ImportCard(): ReactElement {
  const name = useProjectName();
  const search: { as?: unknown } = useSearch({ strict: false });
  const as = Object.hasOwn(TARGETS, String(search.as)) ? (search.as as ImportOptions["as"]) : "tasks";
  const [target, setTarget] = useState<TargetOptions>({ as, withoutLabels: false, skipInvalid: false });
  const [sent, setSent] = useState(0);
  const [picker, setPicker] = useState(0);
  const sending = useRef<AbortController>(null);
  const send = useMutation({
    mutationFn: (files: ChosenFile[]) => {
      sending.current = new AbortController();
      return uploadAll(name, files, sending.current.signal, setSent);
    },
  });
  const choose = (files: ChosenFile[]): void => {
    sending.current?.abort();
    setSent(0);
    if (files.length > 0) send.mutate(files);
    else send.reset();
  };
  const emptyPicker = (): void => setPicker((count) => count + 1);
  return (
    <Card title="Import">
      <FileDrop key={picker} onChoose={choose} />
      {send.isPending && (
        <ProgressBar
          activity="Uploading"
          share={sent}
          onCancel={() => {
            choose([]);
            emptyPicker();
          }}
        />
      )}
      <ErrorNotice error={send.error} />
      <ImportForm
        key={send.data && send.submittedAt}
        file={send.data}
        target={target}
        onTargetChange={setTarget}
        onImported={emptyPicker}
      />
    </Card>
  );
}
