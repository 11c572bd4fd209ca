import { formatNumber, plural, type SolutionAction } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Form } from "../../components/form.tsx";
import { Loaded } from "../../components/states.tsx";
import { WholeProblemField } from "../../components/whole-problem-field.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";
import type { ApiFilter } from "./use-search.ts";

const ACTIONS: Record<SolutionAction, { label: string; done: string; effect: string; only: string }> = {
  queue: {
    label: "Queue",
    done: "Queued",
    effect: "Annotators get a queued solution until it has the annotations that the project wants.",
    only: "Only those in the pool or withdrawn can be queued.",
  },
  withdraw: {
    label: "Withdraw",
    done: "Withdrew",
    effect:
      "A withdrawn solution is given to nobody and is left out of training exports. Its annotations are kept, and queueing it brings it back.",
    only: "Gold is retired on its own page, and what is withdrawn stays so.",
  },
  prioritise: {
    label: "Prioritise",
    done: "Prioritised",
    effect: "A prioritised solution is given out before any other that nobody has started.",
    only: "Only queued solutions with no priority can be prioritised.",
  },
  deprioritise: {
    label: "Deprioritise",
    done: "Deprioritised",
    effect: "The solution loses its priority, and waits its turn.",
    only: "Only queued solutions with a priority can lose it.",
  },
  relabel: {
    label: "Relabel",
    done: "Opened a new round for",
    effect:
      "A new round begins, open to everyone, and this cannot be undone. Earlier annotations are kept, but no longer decide the verdict.",
    only: "Only labelled solutions that are neither gold nor withdrawn can be relabelled.",
  },
};

export const ALL_ACTIONS = Object.keys(ACTIONS) as SolutionAction[];

interface ChangeProps {
  action: SolutionAction;
  filter: ApiFilter;
  /** Called with a sentence that says what was done. */
  onDone: (outcome: string) => void;
}

/** Changes the solutions that match, after saying how many that will be. */
export function ChangeButton({ compact, ...props }: ChangeProps & { compact?: boolean }): ReactElement {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button compact={compact} onClick={() => setOpen(true)}>
        {ACTIONS[props.action].label}
      </Button>
      {open && <ChangeDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function ChangeDialog({
  action,
  filter,
  onDone,
  onClose,
}: ChangeProps & { onClose: () => void }): ReactElement {
  const name = useProjectName();
  const { label, done, effect, only } = ACTIONS[action];
  const [wholeProblem, setWholeProblem] = useState(false);
  const route = "POST /projects/{name}/solution-changes";
  const preview = useApi(
    route,
    { name, body: { action, filter, dryRun: true } },
    { gcTime: 0, staleTime: "static" },
  );
  const change = useAction(route, ({ changed }) => {
    onClose();
    onDone(`${done} ${plural(changed, "solution")}.`);
  });
  return (
    <Dialog title={`${label} solutions`} onClose={onClose}>
      <Loaded query={preview}>
        {({ matched, changed, others }) => {
          const total = changed + (wholeProblem && others ? others.solutions : 0);
          return (
            <Form
              action={change}
              submit={`${label} ${plural(total, "solution")}`}
              danger={action === "withdraw" || action === "relabel"}
              disabled={total === 0}
              onSubmit={() => change.mutate({ name, body: { action, filter, wholeProblem } })}
              onCancel={onClose}
            >
              <p>{effect}</p>
              {changed < matched && (
                <p className="muted">
                  This passes over {formatNumber(matched - changed)} of the {formatNumber(matched)}. {only}
                </p>
              )}
              {others && (
                <WholeProblemField
                  others={others}
                  several={matched > 1}
                  checked={wholeProblem}
                  onChange={setWholeProblem}
                />
              )}
            </Form>
          );
        }}
      </Loaded>
    </Dialog>
  );
}
