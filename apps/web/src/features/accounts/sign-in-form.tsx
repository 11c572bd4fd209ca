import type { ReactElement } from "react";
import { TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { setMe, useAction, useApi } from "../../lib/queries.ts";
import { SignOnButton } from "./sign-on-button.tsx";

/** The ways in that this server offers. */
export function SignInForm(props: { name?: string; onDone: () => void }): ReactElement {
  const signOn = useApi("GET /sign-on", {}).data;
  return (
    <>
      {signOn?.offered && <SignOnButton />}
      {signOn?.offered && !signOn.required && <p className="muted small">Or with a password:</p>}
      {!signOn?.required && <PasswordForm {...props} />}
    </>
  );
}

function PasswordForm({ name, onDone }: { name?: string; onDone: () => void }): ReactElement {
  const signIn = useAction("POST /sign-in", (me) => {
    setMe(me);
    onDone();
  });
  return (
    <Form
      action={signIn}
      submit="Sign in"
      onSubmit={(value) => signIn.mutate({ body: { name: value("name"), password: value("password") } })}
    >
      <TextField
        label="Name"
        name="name"
        autoComplete="username"
        required
        autoFocus={!name}
        defaultValue={name}
        readOnly={!!name}
      />
      <TextField label="Password" name="password" type="password" autoComplete="current-password" required />
    </Form>
  );
}
