import { type ReactElement, useState } from "react";
import { Card } from "../../components/card.tsx";
import { Select } from "../../components/fields.tsx";
import { Pager, usePaging } from "../../components/pager.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { GOLD_USE_NAMES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { GoldTable } from "./gold-table.tsx";

const SHOW = {
  all: "All in use",
  ...GOLD_USE_NAMES,
  suspended: "Suspended",
  unconfirmed: "To confirm",
  retired: "Retired",
};

export function GoldList(): ReactElement {
  const [show, setShow] = useState<keyof typeof SHOW>("all");
  const paging = usePaging();
  const query = useApi("GET /projects/{name}/gold", {
    name: useProjectName(),
    query: { show: show === "all" ? undefined : show, before: paging.cursor },
  });
  const choose = (chosen: keyof typeof SHOW): void => {
    setShow(chosen);
    paging.go([]);
  };
  return (
    <Card
      title="Questions"
      actions={
        <div className="inline-fields">
          <Select label="Show" value={show} options={SHOW} onChange={choose} />
        </div>
      }
    >
      <Loaded query={query}>
        {({ golds, next }) => (
          <>
            {golds.length > 0 ? (
              <GoldTable label="Questions" golds={golds} action="Edit" />
            ) : (
              <Empty title="There are none of these" />
            )}
            <Pager paging={paging} next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
