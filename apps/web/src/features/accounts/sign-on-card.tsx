import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { Form } from "../../components/form.tsx";
import { useAction, useMe } from "../../lib/queries.ts";

/** On the account page of a server that has a provider. */
export function SignOnCard({ required }: { required: boolean }): ReactElement {
  const { signsOn, isAdmin } = useMe();
  const connect = useAction("POST /me/sign-on", ({ url }) => location.assign(url));
  const require = useAction("PUT /sign-on");
  return (
    <Card title="Single sign-on">
      {signsOn ? (
        <p>You sign in with your organisation's account.</p>
      ) : (
        <Form
          action={connect}
          submit="Connect your organisation's account"
          onSubmit={() => connect.mutate({})}
        />
      )}
      {isAdmin && (
        <div className="row spread">
          <p>{required ? "Everyone must sign in that way." : "Passwords work too."}</p>
          <ConfirmButton
            label={required ? "Allow passwords" : "Require sign-on"}
            title={required ? "Allow passwords again?" : "Require single sign-on of everyone?"}
            onConfirm={() => require.mutateAsync({ body: { required: !required } })}
          >
            {required ? (
              <p>The passwords that people had work again.</p>
            ) : (
              <p>
                Passwords are refused, and whoever has never signed on is signed out. They get back in if
                their name is their email address, or with a new link. API tokens and join links go on
                working. On the server, <code>stepmark sign-on optional</code> undoes this.
              </p>
            )}
          </ConfirmButton>
        </div>
      )}
    </Card>
  );
}
