import type { Guidelines } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { Select } from "../../components/fields.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { Loaded } from "../../components/states.tsx";
import { formatMoment } from "../../lib/time.ts";
import { Changes } from "./changes.tsx";
import { useGuidelinesVersion } from "./use-guidelines.ts";

interface EarlierVersionsProps {
  name: string;
  published: Guidelines;
  onRestore: (text: string) => void;
}

export function EarlierVersions({ name, published, onRestore }: EarlierVersionsProps): ReactElement {
  const [version, setVersion] = useState(String(published.version - 1));
  const earlier = useGuidelinesVersion(name, Number(version));
  const versions = Array.from({ length: published.version - 1 }, (_, index) => [
    index + 1,
    `Version ${index + 1}`,
  ]);
  return (
    <Card title="Earlier versions">
      <div className="row">
        <Select
          label="Compare with"
          value={version}
          options={Object.fromEntries(versions)}
          onChange={setVersion}
        />
      </div>
      <Loaded query={earlier}>
        {({ text, createdAt }) => (
          <>
            <p className="muted">Published {formatMoment(createdAt)}. What has changed since:</p>
            <Changes before={text} after={published.text} />
            <details>
              <summary>The whole of version {version}</summary>
              <RichText text={text} trusted />
            </details>
            <div className="row">
              <Button onClick={() => onRestore(text)}>Copy version {version} into the editor</Button>
            </div>
          </>
        )}
      </Loaded>
    </Card>
  );
}
