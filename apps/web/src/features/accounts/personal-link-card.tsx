import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { Form } from "../../components/form.tsx";
import { PersonalLink } from "../../components/personal-link.tsx";
import { useAction } from "../../lib/queries.ts";

export function PersonalLinkCard(): ReactElement {
  const create = useAction("POST /me/personal-link");
  return (
    <Card title="Personal link">
      {create.data ? (
        <PersonalLink link={create.data.personalLink} />
      ) : (
        <Form action={create} submit="Make a new personal link" onSubmit={() => create.mutate({})}>
          <p>You need it to go on in another browser, or after signing out. A new one replaces the old.</p>
        </Form>
      )}
    </Card>
  );
}
