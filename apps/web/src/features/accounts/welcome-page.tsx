import { Link, useLocation } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { AuthLayout } from "../../components/auth-layout.tsx";
import { TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Loading } from "../../components/states.tsx";
import { useAction, useApi } from "../../lib/queries.ts";
import { useEnterAs } from "../../lib/use-enter-as.ts";
import { SignOnButton } from "./sign-on-button.tsx";

/** Where a one-time link leads. Its secret is in the fragment, which reaches no server's log. */
export function WelcomePage(): ReactElement {
  const secret = useLocation().hash;

  const use = useAction("POST /links/use", useEnterAs());
  // Navigating away empties the fragment, and an empty secret must not be checked.
  const link = useApi(
    "POST /links/check",
    { body: { secret } },
    { staleTime: "static", enabled: !use.isPending && !use.isSuccess },
  );

  if (link.error) {
    return (
      <AuthLayout title="This link does not work">
        <p>{link.error.message}</p>
        <Link to="/">Sign in</Link>
      </AuthLayout>
    );
  }
  if (!link.data) return <Loading />;
  const { name, signOn } = link.data;
  const signOnButton = signOn && <SignOnButton link={secret} next="" />;
  if (signOn === "required") return <AuthLayout title={`Welcome, ${name}`}>{signOnButton}</AuthLayout>;
  return (
    <AuthLayout title={name ? `Welcome, ${name}` : "Create the admin"}>
      {signOnButton}
      <p className="muted">
        {name
          ? `${signOn ? "Or choose" : "Choose"} a password. From now on you sign in with it, as ${name}.`
          : "This account creates projects and invites everyone else."}
      </p>
      <Form
        action={use}
        submit={name ? "Start" : "Create the admin"}
        onSubmit={(value) =>
          use.mutate({ body: { secret, name: name ?? value("name"), password: value("password") } })
        }
      >
        {name ? (
          <input hidden readOnly autoComplete="username" value={name} />
        ) : (
          <TextField label="Name" name="name" autoComplete="username" required autoFocus maxLength={80} />
        )}
        <TextField
          label="Password"
          hint="At least 8 characters."
          name="password"
          type="password"
          autoComplete="new-password"
          required
          minLength={8}
          autoFocus={!!name}
        />
      </Form>
    </AuthLayout>
  );
}
