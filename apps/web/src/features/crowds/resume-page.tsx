import { useLocation } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { AuthLayout } from "../../components/auth-layout.tsx";
import { Form } from "../../components/form.tsx";
import { useAction } from "../../lib/queries.ts";
import { useEnterAs } from "../../lib/use-enter-as.ts";

/** Where a personal link leads. It waits for a click, so that merely opening someone's link signs nobody in as them. */
export function ResumePage(): ReactElement {
  const secret = useLocation().hash;

  const resume = useAction("POST /join/resume", useEnterAs());
  return (
    <AuthLayout title="Welcome back">
      <Form
        action={resume}
        submit="Go on in this browser"
        onSubmit={() => resume.mutate({ body: { secret } })}
      />
    </AuthLayout>
  );
}
