import { Outlet } from "@tanstack/react-router";
import { type ReactElement, type ReactNode, useEffect, useState } from "react";
import { AuthLayout } from "../../components/auth-layout.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Loaded } from "../../components/states.tsx";
import { SIGNED_OUT_EVENT } from "../../lib/api.ts";
import { useApi, useMe } from "../../lib/queries.ts";
import { outboxOf } from "../labelling/outbox-of.ts";
import { SignInForm } from "./sign-in-form.tsx";

/** Requires a sign-in. If it expires, the page stays mounted, so that unsaved work is kept. */
export function SignInGate(): ReactNode {
  const me = useApi("GET /me", {}, { staleTime: 60_000, refetchOnWindowFocus: ({ state }) => !!state.data });
  const [signedOut, setSignedOut] = useState(false);
  useEffect(() => {
    const notice = (): void => setSignedOut(true);
    window.addEventListener(SIGNED_OUT_EVENT, notice);
    return () => window.removeEventListener(SIGNED_OUT_EVENT, notice);
  }, []);
  // Any page sends the submits that a closed tab left in the outbox.
  const person = me.data?.name;
  useEffect(() => {
    if (person && !signedOut) outboxOf(person).resume();
  }, [person, signedOut]);

  if (signedOut && !me.data) {
    return (
      <AuthLayout title="Sign in">
        <SignInForm onDone={() => setSignedOut(false)} />
        <p className="muted small">
          Cannot get in? Ask an admin for a link. If you came by a study's link, open your personal link. The
          first admin's link is printed when the server starts.
        </p>
      </AuthLayout>
    );
  }
  return (
    <Loaded query={me}>
      {({ name }) => (
        <>
          <Outlet key={name} />
          {signedOut && <SignInAgain name={name} onDone={() => setSignedOut(false)} />}
        </>
      )}
    </Loaded>
  );
}

/** It appears between two key presses, so it takes no focus: the page behind it goes on getting the keys. */
function SignInAgain(props: { name: string; onDone: () => void }): ReactElement {
  // Beside an open dialog, only another dialog can be reached.
  const [overDialog] = useState(() => document.querySelector("dialog:modal") !== null);
  const content = (
    <>
      <p>Your sign-in has ended. Your work is kept, and is sent once you have signed in.</p>
      {useMe().participant ? (
        <p>Open the personal link that you were given when you joined.</p>
      ) : (
        <SignInForm {...props} />
      )}
      <a href={document.baseURI}>Sign in as someone else</a>
    </>
  );
  if (overDialog) {
    return (
      <Dialog title="Sign in again" unasked>
        {content}
      </Dialog>
    );
  }
  return (
    <dialog open className="dialog corner" aria-label="Sign in again">
      <div className="stack">
        <h2 className="dialog-title">Sign in again</h2>
        {content}
      </div>
    </dialog>
  );
}
