import { SIGN_ON_PROBLEMS } from "@stepmark/core";
import { Link, useLocation, useSearch } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { AuthLayout } from "../../components/auth-layout.tsx";
import { SignOnButton } from "./sign-on-button.tsx";

export function SignOnFailedPage(): ReactElement {
  const { problem, next = "" } = useSearch({ strict: false });
  const link = useLocation().hash || undefined;
  const words = Object.entries(SIGN_ON_PROBLEMS).find(([key]) => key === problem)?.[1];
  return (
    <AuthLayout title="You are not signed in">
      <p>{words}</p>
      <SignOnButton label="Try again" next={String(next)} link={link} askAgain />
      <Link to="/">Back to the start</Link>
    </AuthLayout>
  );
}
