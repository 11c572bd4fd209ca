import type { ReactElement } from "react";
import { Form } from "../../components/form.tsx";
import type { ApiInput } from "../../lib/api.ts";
import { useAction } from "../../lib/queries.ts";

/** The page's address, relative to Stepmark's. */
function thisPage(): string {
  return location.href.slice(document.baseURI.length);
}

/** Leaves for the provider. Ratings and unsent submits are in the browser's storage, and are there on return. */
export function SignOnButton({
  label = "Sign in with your organisation",
  ...body
}: ApiInput<"POST /sign-on/start">["body"] & { label?: string }): ReactElement {
  const start = useAction("POST /sign-on/start", ({ url }) => location.assign(url));
  return (
    <Form
      action={start}
      submit={label}
      onSubmit={() => start.mutate({ body: { next: thisPage(), ...body } })}
    />
  );
}
