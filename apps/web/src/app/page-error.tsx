import type { ReactElement } from "react";
import { Button } from "../components/button.tsx";
import { Page } from "../components/page.tsx";
import { Empty } from "../components/states.tsx";

export function PageError({ error }: { error: unknown }): ReactElement {
  return (
    <Page title="Something went wrong">
      <Empty
        title="This page could not be shown"
        action={<Button onClick={() => location.reload()}>Reload</Button>}
      >
        {error instanceof Error ? error.message : String(error)}
      </Empty>
    </Page>
  );
}
