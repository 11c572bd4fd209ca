import { SIGN_ON_PROBLEMS } from "@stepmark/core";
import { Link, useLocation, useSearch } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { AuthLayout } from "../../components/auth-layout.tsx";
import { SignOnButton } from "./sign-on-button.tsx";

export function SignOnFailedPage(): ReactElement {
  const { problem, connecting, next = "" } = useSearch({ strict: false });
  const link = useLocation().hash || undefined;
  const words = Object.entries(SIGN_ON_PROBLEMS).find(([key]) => key === problem)?.[1];
  if (connecting)
    return (
      <AuthLayout title="Your account was not connected">
        <p>{words}</p>
        <Link to="/account">Back to your account</Link>
      </AuthLayout>
    );
  return (
    <AuthLayout title="You are not signed in">
      <p>{words}</p>
      <SignOnButton label="Try again" next={String(next)} link={link} askAgain />
      <Link to="/">Back to the start</Link>
    </AuthLayout>
  );
}
