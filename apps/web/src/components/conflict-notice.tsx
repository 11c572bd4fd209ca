import type { UseMutationResult } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { isStale } from "../lib/api.ts";
import { Button } from "./button.tsx";
import { ErrorNotice } from "./notice.tsx";

interface ConflictNoticeProps<Output, Input> {
  /** A write with a `basedOn` in its body. */
  action: UseMutationResult<Output, Error, Input>;
  /** Drops the edit, and shows what is stored. */
  onKeepTheirs: () => void;
}

/** After a write was refused as stale, lets the person choose between the two versions. */
export function ConflictNotice<Output, Input extends { body: { basedOn?: unknown } }>({
  action,
  onKeepTheirs,
}: ConflictNoticeProps<Output, Input>): ReactElement | null {
  const { error, variables } = action;
  if (!isStale(error) || !variables) return null;
  const overwrite = (): void =>
    action.mutate({ ...variables, body: { ...variables.body, basedOn: error.current } });
  const actions = (
    <>
      <Button
        onClick={() => {
          action.reset();
          onKeepTheirs();
        }}
      >
        Keep theirs
      </Button>
      <Button onClick={overwrite}>Replace it with mine</Button>
    </>
  );
  return <ErrorNotice {...{ error, actions }} />;
}
