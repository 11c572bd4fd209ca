import { type GoldSummary, type GoldUse, type Promotion, plural } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { Checkbox, Select, TextField } from "../../components/fields.tsx";
import { GOLD_USE_NAMES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction } from "../../lib/queries.ts";

const COUNT = { name: "count", type: "number", min: 1, max: 2000, required: true, className: "short" };

/** The two ways to make gold in bulk: a pilot, and finished work. */
export function MakeGold({ summary: { pilot, promotable } }: { summary: GoldSummary }): ReactElement {
  const name = useProjectName();
  const start = useAction("POST /projects/{name}/pilot");
  const end = useAction("DELETE /projects/{name}/pilot");
  const promote = useAction("POST /projects/{name}/gold-promotions");
  const onPromote = (body: Promotion): Promise<unknown> => promote.mutateAsync({ name, body });
  const inPilot = pilot.waiting + pilot.agreed + pilot.disagreed + pilot.decided > 0;
  return (
    <Card title="Make gold from labels">
      <p>
        <strong>A pilot.</strong>{" "}
        {inPilot
          ? `Of its solutions, ${pilot.agreed} have two verdicts that agree, ${pilot.disagreed} wait for review, ${pilot.decided} were decided by a reviewer, and ${pilot.waiting} are still to be labelled.`
          : "Two trusted people, reviewers or admins, label a random sample blind. The verdicts that they agree on become gold."}
      </p>
      <div className="row">
        {inPilot ? (
          <>
            {pilot.agreed > 0 && (
              <Promote
                label="Promote the agreed"
                from="pilot"
                available={{ confirmed: pilot.agreed }}
                onPromote={onPromote}
              />
            )}
            {pilot.waiting > 0 && (
              <Link to="/projects/$name/label" params={{ name }} className="button">
                Label the pilot
              </Link>
            )}
            <ConfirmButton
              label="End the pilot"
              title="End the pilot?"
              onConfirm={() => end.mutateAsync({ name })}
            >
              <p>Its solutions that have not been promoted return to the queue, with their labels.</p>
            </ConfirmButton>
          </>
        ) : (
          <ConfirmButton
            label="Start a pilot"
            title="Start a pilot"
            onConfirm={(value) => start.mutateAsync({ name, body: { count: Number(value("count")) } })}
          >
            <TextField
              label="Solutions"
              defaultValue={100}
              {...COUNT}
              hint="They are drawn from what nobody has labelled, and only reviewers and admins are given them."
            />
          </ConfirmButton>
        )}
      </div>
      <p>
        <strong>Finished work.</strong>{" "}
        {promotable.any > 0
          ? `${plural(promotable.any, "solution has", "solutions have")} a verdict with nobody against it, imported ones included.`
          : "Once solutions are labelled, those with an undisputed verdict can be promoted."}
      </p>
      <div className="row">
        {promotable.any > 0 && (
          <Promote label="Promote a sample" from="finished" available={promotable} onPromote={onPromote} />
        )}
        <span role="status">
          {promote.data && `Promoted ${plural(promote.data.promoted, "solution")}.`}
          {start.data?.solutions === 0 && "No unlabelled solution is left for a pilot."}
        </span>
      </div>
    </Card>
  );
}

interface PromoteProps {
  label: string;
  from: "pilot" | "finished";
  available: { any?: number; confirmed: number };
  onPromote: (promotion: Promotion) => Promise<unknown>;
}

function Promote({ label, from, available: { any, confirmed }, onPromote }: PromoteProps): ReactElement {
  const [use, setUse] = useState<GoldUse>("gold");
  const [sole, setSole] = useState(confirmed === 0);
  const most = sole ? (any ?? 0) : confirmed;
  return (
    <ConfirmButton
      {...{ label }}
      title={label}
      onConfirm={(value) => onPromote({ from, use, count: Number(value("count")), minVotes: sole ? 1 : 2 })}
    >
      <p>Gold is left out of training exports, and is never given to someone who has labelled it.</p>
      <Select label="Use as" value={use} options={GOLD_USE_NAMES} onChange={setUse} />
      <TextField
        label="How many"
        defaultValue={Math.min(most, from === "pilot" ? 2000 : 50)}
        {...COUNT}
        hint={`Drawn at random from ${plural(most, "solution")}.`}
      />
      {any !== undefined && (
        <Checkbox label="Include verdicts that rest on one person" checked={sole} onChange={setSole} />
      )}
    </ConfirmButton>
  );
}
