import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { Notice } from "../../components/notice.tsx";
import { Loaded } from "../../components/states.tsx";
import { useApi } from "../../lib/queries.ts";
import { compareDrafts } from "./compare-labels.ts";
import { Differences } from "./differences.tsx";
import type { OpenTask } from "./open-task.ts";
import type { Session } from "./session.ts";

/** The task on screen has another draft, from another browser. Both are kept until the annotator chooses. */
export function DraftConflict({ session, task }: { session: Session; task: OpenTask }): ReactElement | null {
  const stored = useApi("GET /assignments/{id}", { id: task.assignment.id }, { gcTime: 0 });
  const theirs = stored.data?.assignment.draft;
  // No stored draft means that the other browser has submitted the task. Submitting here then shows that conflict.
  if (theirs === null) return null;
  const actions = theirs && (
    <>
      <Button compact onClick={() => session.resolveDrafts(theirs, "theirs")}>
        Go on with the saved one
      </Button>
      <Button compact onClick={() => session.resolveDrafts(theirs, "mine")}>
        Replace it with this one
      </Button>
    </>
  );
  return (
    <Notice tone="bad" title="You saved other ratings of this task in another browser." actions={actions}>
      <Loaded query={stored}>
        {() => theirs && <Differences rows={compareDrafts(theirs, task.draft)} />}
      </Loaded>
    </Notice>
  );
}
