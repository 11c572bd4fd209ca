import "./guidelines.css";
import { type Guidelines, plural } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useDeferredValue, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { Page } from "../../components/page.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { Loaded } from "../../components/states.tsx";
import { UnsavedWork } from "../../components/unsaved-work.tsx";
import { useProjectName } from "../../lib/project.ts";
import { queryClient, useAction, useApi } from "../../lib/queries.ts";
import { Changes } from "./changes.tsx";
import { EarlierVersions } from "./earlier-versions.tsx";

export function GuidelinesPage(): ReactElement {
  const name = useProjectName();
  const current = useApi("GET /projects/{name}/guidelines", { name });
  return (
    <Page title="Guidelines" badge={current.data && <Badge>Version {current.data.version}</Badge>}>
      <Loaded query={current}>{(published) => <Editor key={name} {...{ name, published }} />}</Loaded>
    </Page>
  );
}

function Editor({ name, published }: { name: string; published: Guidelines }): ReactElement {
  const [edit, setEdit] = useState<{ text: string; basedOn: Guidelines } | null>(null);
  const text = edit?.text ?? published.text;
  const changed = text.trim() !== published.text.trim();
  const overtaken = edit && edit.basedOn.version !== published.version;
  const preview = useDeferredValue(text);
  const publish = useAction("PUT /projects/{name}/guidelines", (version) => {
    queryClient.setQueryData(["GET /projects/{name}/guidelines", { name }], version);
    setEdit(null);
  });
  const write = (written: string): void => {
    publish.reset();
    setEdit({ text: written, basedOn: edit?.basedOn ?? published });
  };
  const send = (): void => {
    const body = { text, basedOn: (edit?.basedOn ?? published).version };
    publish.mutate({ name, body }, { onError: () => void queryClient.invalidateQueries() });
  };

  const toConfirm = publish.data?.goldToConfirm ?? 0;
  return (
    <>
      {changed && <UnsavedWork what="your changes to the guidelines" />}
      {publish.data && (
        <Notice
          tone={toConfirm ? "warn" : "good"}
          title={`Version ${publish.data.version} is published. Annotators are shown what changed.`}
          actions={
            toConfirm > 0 && (
              <Link to="/projects/$name/gold" params={{ name }} className="button">
                Confirm gold
              </Link>
            )
          }
        >
          {toConfirm
            ? `${plural(toConfirm, "gold question needs", "gold questions need")} confirming under the new guidelines.`
            : "No gold question needs confirming."}
        </Notice>
      )}
      {overtaken ? (
        <Notice
          tone="warn"
          title={`Someone else published version ${published.version} while you were editing. They changed:`}
          actions={
            <Button
              onClick={() => {
                publish.reset();
                setEdit({ text, basedOn: published });
              }}
            >
              Keep my text
            </Button>
          }
        >
          <Changes before={edit.basedOn.text} after={published.text} />
        </Notice>
      ) : (
        <ErrorNotice error={publish.error} />
      )}
      <div className="row spread">
        <p className="muted">
          Annotators open these with G. Each annotation records the version it was made under.
        </p>
        <div className="row">
          {changed && <Button onClick={() => setEdit(null)}>Discard changes</Button>}
          <Button
            variant="primary"
            disabled={!changed || !text.trim() || !!overtaken || publish.isPending}
            onClick={send}
          >
            Publish version {published.version + 1}
          </Button>
        </div>
      </div>
      <div className="columns wide">
        <Card title="Markdown">
          <textarea
            className="input code guidelines-source"
            aria-label="Guidelines in Markdown"
            maxLength={200_000}
            value={text}
            onChange={(event) => write(event.target.value)}
          />
        </Card>
        <Card title="Preview">
          <RichText text={preview} trusted />
        </Card>
      </div>
      {published.version > 1 && (
        <EarlierVersions key={published.version} onRestore={write} {...{ name, published }} />
      )}
    </>
  );
}
