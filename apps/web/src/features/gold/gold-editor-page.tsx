import { type GoldEdit, type GoldUse, type NewGold, type Protocol, plural, type Task } from "@stepmark/core";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "@tanstack/react-router";
import { type ReactElement, useId, useState } from "react";
import { Button } from "../../components/button.tsx";
import { FullPage } from "../../components/full-page.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { UnsavedWork } from "../../components/unsaved-work.tsx";
import { call } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";
import { GoldEditor, type GoldWork } from "./gold-editor.tsx";
import { describeChoices, GoldBadges } from "./gold-table.tsx";
import { moveMarks } from "./move-marks.ts";
import { RegradeDialog } from "./regrade-dialog.tsx";
import { type Typed, TypedSolutionForm } from "./typed-solution-form.tsx";

/** Edits a gold question, or makes one from a stored, random (`random`) or typed (`new`) solution. */
export function GoldEditorPage(): ReactElement {
  const name = useProjectName();
  const id = useParams({ strict: false }).id ?? "";
  const navigate = useNavigate();
  const project = useApi("GET /projects/{name}", { name });
  const [written, setWritten] = useState({ count: 0, use: "gold" as GoldUse });
  const leave = (): Promise<void> =>
    navigate({ to: "/projects/$name/gold", params: { name }, ignoreBlocker: true });
  const create = useAction("POST /projects/{name}/gold", (_, { body }) =>
    id === "new" || id === "random"
      ? setWritten({ count: written.count + 1, use: body.use ?? "gold" })
      : leave(),
  );
  const actions = (
    <>
      <span className="muted" role="status">
        {written.count > 0 && `${plural(written.count, "question")} saved`}
      </span>
      <Link
        to="/projects/$name/gold/$id"
        params={{ name, id: id === "new" ? "random" : "new" }}
        className="button quiet"
      >
        {id === "new" ? "Use a stored solution" : "Type a new solution"}
      </Link>
      <Link to="/projects/$name/gold" params={{ name }} className="button">
        Back to Gold
      </Link>
    </>
  );
  const Editor = id === "new" ? TypedGold : StoredGold;
  return (
    <FullPage title={`Gold in ${name}`} actions={actions}>
      <Loaded query={project}>
        {({ protocol }) => (
          <Editor
            key={`${id} ${written.count}`}
            {...{ id, protocol, leave }}
            use={written.use}
            error={create.error}
            onCreate={(body) => create.isPending || create.mutate({ name, body })}
          />
        )}
      </Loaded>
    </FullPage>
  );
}

interface EditorProps {
  id: string;
  protocol: Protocol;
  use: GoldUse;
  error: Error | null;
  onCreate: (gold: NewGold) => void;
  leave: () => Promise<void>;
}

function TypedGold({ protocol, use, error, onCreate }: EditorProps): ReactElement {
  const [typed, setTyped] = useState<Typed>();
  const [typing, setTyping] = useState(true);
  const [begun, setBegun] = useState(false);
  const [work, setWork] = useState<GoldWork>({ use });
  const markVerdict = (solution: Typed): void => {
    if (typed && work.verdict)
      setWork({ ...work, verdict: moveMarks(work.verdict, typed.steps, solution.steps) });
    setTyped(solution);
    setTyping(false);
  };
  const task: Task | undefined = typed && { ...typed, steps: typed.steps.map((text) => ({ text })) };
  return (
    <>
      {begun && <UnsavedWork what="the gold that you have typed" />}
      {typing || !typed || !task ? (
        <TypedSolutionForm initial={typed} onType={() => setBegun(true)} onSubmit={markVerdict} />
      ) : (
        <GoldEditor
          {...{ task, protocol }}
          initial={work}
          onChange={setWork}
          submitLabel="Save"
          aside={<ErrorNotice error={error} />}
          actions={<Button onClick={() => setTyping(true)}>Edit the text</Button>}
          onSubmit={(verdict, use) => onCreate({ solution: typed, verdict, use })}
        />
      )}
    </>
  );
}

function StoredGold({ id, protocol, use, error, onCreate, leave }: EditorProps): ReactElement {
  const name = useProjectName();
  const [edit, setEdit] = useState<Pick<GoldEdit, "verdict" | "use" | "retired"> | null>(null);
  // Read once for each editor, outside the shared cache: reading `random` again would swap the solution.
  const query = useQuery({
    queryKey: ["gold editor", useId()],
    queryFn: () => call("GET /projects/{name}/gold/{id}", { name, id }),
    staleTime: "static",
    gcTime: 0,
  });
  if (id === "random" && query.error)
    return <Empty title="There is no solution to make gold of">{query.error.message}</Empty>;
  return (
    <Loaded query={query}>
      {({ id: solution, task, gold, referenceSolution }) => (
        <>
          <GoldEditor
            key={`${solution} ${query.dataUpdatedAt}`}
            {...{ task, protocol }}
            initial={gold ?? { use }}
            submitLabel={gold?.state === "retired" ? "Restore" : "Save"}
            onSubmit={(verdict, use) =>
              gold ? setEdit({ verdict, use, retired: false }) : onCreate({ solution, verdict, use })
            }
            actions={
              <>
                {id === "random" && <Button onClick={() => query.refetch()}>Skip</Button>}
                {gold && gold.state !== "retired" && (
                  <Button onClick={() => setEdit({ retired: true })}>Retire</Button>
                )}
              </>
            }
            aside={
              <>
                <ErrorNotice error={error} />
                {gold && <GoldBadges gold={gold} />}
                {!!gold?.missed && (
                  <Notice
                    tone="warn"
                    title={`Missed by ${gold.missed} of ${gold.answered} qualified annotators.`}
                  >
                    {describeChoices(gold).join(", ")}. Saving it, changed or not, counts as your check.
                  </Notice>
                )}
                {gold?.contests.map(({ name: person, note }) => (
                  <Notice key={person} tone="warn" title={`${person} contests it.`}>
                    {note}
                  </Notice>
                ))}
                {referenceSolution && (
                  <details>
                    <summary>Reference solution</summary>
                    <RichText text={referenceSolution} />
                  </details>
                )}
              </>
            }
          />
          {edit && gold && (
            <RegradeDialog
              id={String(solution)}
              edit={edit}
              basedOn={{ verdict: gold.verdict, use: gold.use, retired: gold.state === "retired" }}
              onReload={() => void query.refetch().then(() => setEdit(null))}
              onDone={leave}
              onClose={() => setEdit(null)}
            />
          )}
        </>
      )}
    </Loaded>
  );
}
