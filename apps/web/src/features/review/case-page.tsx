import { formatNumber } from "@stepmark/core";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { type ReactElement, useRef } from "react";
import { Button } from "../../components/button.tsx";
import { FullPage } from "../../components/full-page.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { ApiError, call } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";
import { CaseView } from "./case-view.tsx";

/** One case after another, until the queue is empty. */
export function CasePage(): ReactElement {
  const name = useProjectName();
  const id = useParams({ strict: false }).id ?? "";
  const navigate = useNavigate();
  const info = useApi("GET /projects/{name}/desk", { name });
  const queue = useApi("GET /projects/{name}/review", { name });
  const reviewed = useApi(
    "GET /projects/{name}/review/{id}",
    { name, id },
    { gcTime: 0, refetchOnWindowFocus: false },
  );

  const passed = useRef(new Set<number>());
  const goOn = async (ignoreBlocker: boolean): Promise<void> => {
    passed.current.add(Number(id));
    if (reviewed.data?.correcting)
      return navigate({ to: "/projects/$name/review", params: { name }, ignoreBlocker });
    // A solution that an admin opened from its own page leads back there.
    if (reviewed.data && !reviewed.data.reason && reviewed.data.state !== "disputed") {
      return navigate({ to: "/projects/$name/solutions/$id", params: { name, id }, ignoreBlocker });
    }
    const { cases } = await call("GET /projects/{name}/review", { name }).catch(() => ({ cases: [] }));
    const next = cases.find((each) => !passed.current.has(each.id));
    await (next
      ? navigate({
          to: "/projects/$name/review/$id",
          params: { name, id: String(next.id) },
          replace: true,
          ignoreBlocker,
        })
      : navigate({ to: "/projects/$name/review", params: { name }, ignoreBlocker }));
  };
  const decide = useAction("PUT /projects/{name}/review/{id}", () => goOn(true));
  const skip = (): void => void goOn(false);
  const actions = (
    <>
      {queue.data && <span className="muted">{formatNumber(queue.data.total)} to review</span>}
      <Link to="/projects/$name/review" params={{ name }} className="button">
        Back to Review
      </Link>
    </>
  );
  const refusal =
    reviewed.error instanceof ApiError && !reviewed.error.retryable ? reviewed.error.message : null;
  const action = {
    isPending: decide.isPending && decide.variables.id === id,
    error: decide.variables?.id === id ? decide.error : null,
  };
  return (
    <FullPage title={`Review in ${name}`} actions={actions}>
      {refusal ? (
        <Empty title="You cannot decide this case" action={<Button onClick={skip}>Next case</Button>}>
          {refusal}
        </Empty>
      ) : (
        <Loaded query={info}>
          {(info) => (
            <Loaded query={reviewed}>
              {(data) => (
                <CaseView
                  key={id}
                  reviewed={data}
                  {...{ info, action }}
                  onSkip={skip}
                  onDecide={(body) =>
                    action.isPending ||
                    decide.mutate({ name, id, body }, { onError: () => reviewed.refetch() })
                  }
                />
              )}
            </Loaded>
          )}
        </Loaded>
      )}
    </FullPage>
  );
}
