import {
  buildsPaths,
  capitalised,
  describeFirstError,
  firstErrorOf,
  formatDuration,
  type HistoryEntry,
  type LabellingInfo,
  plural,
} from "@stepmark/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { Button } from "../../components/button.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Empty, Loading } from "../../components/states.tsx";
import { type Column, Table } from "../../components/table.tsx";
import { useKeys } from "../../lib/keys.ts";
import { useApi } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";
import type { QueuedSubmit } from "./outbox.ts";
import type { Session, View } from "./session.ts";

type Row = Omit<HistoryEntry, "stepCount"> & { waiting?: boolean };

export function HistoryDialog({
  session,
  view,
  onClose,
}: {
  session: Session;
  view: View;
  onClose: () => void;
}): ReactElement {
  const history = useApi(
    "GET /projects/{name}/history",
    { name: session.project },
    { gcTime: 0, retry: false },
  );
  const { refetch } = history;
  useEffect(() => void refetch({ cancelRefetch: true }), [refetch, view.queued.length]);
  const reopen = useMutation({
    mutationFn: async (id: string) => {
      await session.reopen(id);
      // At once, since keys for the task that is now on screen are ignored while a dialog is open.
      flushSync(onClose);
    },
  });

  const waiting = view.queued
    .filter(({ project }) => project === session.project)
    .map((entry) => rowOf(entry, !!view.info && buildsPaths(view.info.rules.protocol)))
    .reverse();
  const all: Row[] = [...waiting, ...(history.data ?? [])];
  const rows = all.filter((row, position) => all.findIndex(({ id }) => id === row.id) === position);

  const list = useRef<HTMLDivElement>(null);
  const move = (by: number): void => {
    const buttons = [...(list.current?.querySelectorAll("button") ?? [])];
    const to = buttons.indexOf(document.activeElement as HTMLButtonElement) + by;
    buttons[Math.max(0, Math.min(buttons.length - 1, to))]?.focus();
  };
  useEffect(() => list.current?.querySelector("button")?.focus(), [rows[0]?.id]);
  useKeys(
    {
      h: onClose,
      Escape: onClose,
      ArrowDown: () => move(1),
      ArrowUp: () => move(-1),
      PageDown: () => move(10),
      PageUp: () => move(-10),
      End: () => move(rows.length),
      Home: () => move(-rows.length),
    },
    { inDialog: true },
  );

  const columns: Column<Row>[] = [
    { title: "Problem", fit: "fill", cell: (row) => <Excerpt text={row.problem} /> },
    { title: "Your verdict", fit: "nowrap", cell: verdictOf },
    { title: "Time", fit: "end", cell: (row) => formatDuration(row.activeMs) },
    {
      title: "Submitted",
      fit: "nowrap",
      cell: (row) => (row.waiting ? "not yet sent" : formatAge(row.submittedAt)),
    },
  ];
  const actions = (row: Row): ReactElement =>
    row.correctable ? (
      <Button compact onClick={() => reopen.mutate(row.id)}>
        Reopen
      </Button>
    ) : (
      <span className="muted small">Final</span>
    );
  return (
    <Dialog title="Your recent work" wide onClose={onClose}>
      {view.info && (
        <p className="muted">
          Today: {describeTally(view.info.today)}. Last seven days: {describeTally(view.info.week)}.
        </p>
      )}
      <ErrorNotice error={reopen.error ?? history.error} />
      <div ref={list}>
        {rows.length > 0 && (
          <Table label="Your recent work" rowKey={(row) => row.id} {...{ rows, columns, actions }} />
        )}
      </div>
      {history.isPending && <Loading />}
      {history.data && rows.length === 0 && (
        <Empty title="Nothing yet">What you submit can be corrected here.</Empty>
      )}
    </Dialog>
  );
}

function describeTally({ annotations, activeMs }: LabellingInfo["today"]): string {
  return `${plural(annotations, "solution")} in ${formatDuration(activeMs)}`;
}

function verdictOf({ finishReason, firstError, revisions }: Row): string {
  if (finishReason === "give_up") return "Gave up";
  if (finishReason === "bad_problem") return "Bad problem";
  const verdict =
    firstError !== null && firstError >= 0
      ? `error at step ${firstError + 1}`
      : describeFirstError(firstError);
  return capitalised(verdict) + (revisions > 1 ? " (corrected)" : "");
}

function rowOf({ id, problem, submission, correction, queuedAt, stage }: QueuedSubmit, isPath: boolean): Row {
  return {
    id,
    problem,
    finishReason: submission.finishReason,
    firstError: firstErrorOf(submission),
    activeMs: submission.activeMs,
    revisions: correction ? 2 : 1,
    submittedAt: queuedAt,
    correctable: (stage === "work" && !isPath) || stage === "spot-check",
    waiting: true,
  };
}
