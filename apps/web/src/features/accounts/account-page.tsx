import { useRouter } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { BackButton } from "../../components/back-button.tsx";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { Select, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { Page } from "../../components/page.tsx";
import { TopBar } from "../../components/top-bar.tsx";
import { DiscardDialog } from "../../components/unsaved-work.tsx";
import { useAction, useApi, useMe, useSingleMutation } from "../../lib/queries.ts";
import { setTheme, storedTheme } from "../../lib/theme.ts";
import { OUTBOX } from "../labelling/outbox.ts";
import { outboxOf } from "../labelling/outbox-of.ts";
import { sendDrafts } from "../labelling/send-drafts.ts";
import { Credentials } from "./credentials.tsx";
import { PersonalLinkCard } from "./personal-link-card.tsx";
import { SignOnCard } from "./sign-on-card.tsx";

export function AccountPage(): ReactElement {
  const me = useMe();
  const { history, navigate } = useRouter();
  const [theme, showTheme] = useState(storedTheme);
  const signOut = useAction("POST /sign-out", () => {
    // Clear all but the outbox: the server has the drafts, but unsent submits exist only here.
    outboxOf(me.name).store.keepOnly(OUTBOX);
    location.assign(document.baseURI);
    // Do not refetch on the way out: the queries would fail, and bring up the password prompt.
    return new Promise(() => {});
  });
  const leave = useSingleMutation({
    mutationFn: () => sendDrafts(outboxOf(me.name).store),
    onSuccess: ({ left }) => left || signOut.mutate({}),
  });
  const change = useAction("PUT /me/password");
  const signOn = useApi("GET /sign-on", {}).data;
  return (
    <>
      <TopBar>
        <BackButton onBack={() => (history.canGoBack() ? history.back() : void navigate({ to: "/" }))}>
          Back
        </BackButton>
      </TopBar>
      <Page narrow title={me.name} actions={<Button onClick={() => leave.mutate()}>Sign out</Button>}>
        {leave.data?.left && (
          <DiscardDialog
            what={`${leave.data.left}, and sign out`}
            onKeep={leave.reset}
            onDiscard={() => {
              leave.reset();
              signOut.mutate({});
            }}
          />
        )}
        <ErrorNotice error={leave.error ?? signOut.error} />
        <Card title="Appearance">
          <Select
            label="Theme"
            value={theme}
            options={{ system: "As the system", light: "Light", dark: "Dark" }}
            onChange={(chosen) => {
              setTheme(chosen);
              showTheme(chosen);
            }}
          />
        </Card>
        {me.participant && <PersonalLinkCard />}
        {signOn?.offered && !me.participant && <SignOnCard required={signOn.required} />}
        {!me.noPassword && !signOn?.required && (
          <Card title="Password">
            <Form
              action={change}
              submit="Change password"
              aside={
                <span role="status">{change.isSuccess && "Changed. Your other sign-ins have ended."}</span>
              }
              onSubmit={(value) =>
                change.mutate({ body: { current: value("current"), password: value("password") } })
              }
            >
              <div className="columns">
                <TextField
                  label="Current password"
                  name="current"
                  type="password"
                  autoComplete="current-password"
                  required
                />
                <TextField
                  label="New password"
                  name="password"
                  type="password"
                  autoComplete="new-password"
                  required
                  minLength={8}
                />
              </div>
            </Form>
          </Card>
        )}
        <Credentials />
      </Page>
    </>
  );
}
