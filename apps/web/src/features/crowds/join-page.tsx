import { Link, Navigate, useSearch } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { AuthLayout } from "../../components/auth-layout.tsx";
import { Button } from "../../components/button.tsx";
import { CompletionCode } from "../../components/completion-code.tsx";
import { Form } from "../../components/form.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { PersonalLink } from "../../components/personal-link.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { Loading } from "../../components/states.tsx";
import { ApiError } from "../../lib/api.ts";
import { setMe, useAction, useApi } from "../../lib/queries.ts";

export function JoinPage(): ReactElement {
  const search = useSearch({ strict: false });
  const text = (key: string): string | undefined => search[key]?.toString() || undefined;
  const body = {
    secret: text("link") ?? "",
    participantId: text("PROLIFIC_PID"),
    studyId: text("STUDY_ID"),
    submissionId: text("SESSION_ID"),
  };
  const check = useApi("POST /join/check", { body }, { staleTime: "static", gcTime: 0 });
  const join = useAction("POST /join", ({ me }) => setMe(me));
  const decline = useAction("POST /join/decline");

  if (check.error)
    return (
      <AuthLayout title="You cannot join">
        <p>
          {check.error instanceof ApiError && check.error.fields.length > 0
            ? "The ids in this address are not Prolific's. Open the study from Prolific."
            : check.error.message}
        </p>
      </AuthLayout>
    );
  if (!check.data) return <Loading />;
  const { project, consent, guidelines, signedIn } = check.data;
  const labelling = { to: "/projects/$name/label", params: { name: project }, replace: true } as const;

  if (join.data?.personalLink) {
    return (
      <AuthLayout wide title="You have joined">
        <PersonalLink link={join.data.personalLink} />
        <p className="muted">In this browser, the link that brought you here works too.</p>
        <div>
          <Link {...labelling} className="button primary">
            Start
          </Link>
        </div>
      </AuthLayout>
    );
  }
  if (join.data || (signedIn?.onProject && signedIn.participant)) return <Navigate {...labelling} />;
  if (decline.data) {
    return (
      <AuthLayout title="Nothing has been stored about you">
        {decline.data.completion ? (
          <CompletionCode {...decline.data.completion} />
        ) : (
          <p>You can close this page.</p>
        )}
        <div>
          <Button onClick={decline.reset}>Read it again</Button>
        </div>
      </AuthLayout>
    );
  }

  return (
    <AuthLayout wide title={`Join ${project}`}>
      {signedIn && !signedIn.participant && (
        <Notice tone="info" title={`You are signed in as ${signedIn.name}.`}>
          {signedIn.onProject
            ? "You are on this project already. To try the link, open it in a private window."
            : "Joining signs you out, and makes you another account."}
        </Notice>
      )}
      <h2 className="eyebrow">Your consent</h2>
      <RichText text={consent} trusted />
      <h2 className="eyebrow">The work</h2>
      <RichText text={guidelines} trusted />
      <ErrorNotice error={decline.error} />
      <Form
        action={join}
        submit="I agree, and join"
        onSubmit={() => join.mutate({ body: { ...body, consent: true } })}
        aside={<Button onClick={() => decline.mutate({ body })}>I do not agree</Button>}
      />
    </AuthLayout>
  );
}
