import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { MyWorkPage } from "../../components/my-work-page.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { RangeFields, useRange } from "./range-fields.tsx";
import { DaysTable, Totals, WhatCounts } from "./tallies.tsx";

export function MyTimePage(): ReactElement {
  const name = useProjectName();
  const range = useRange();
  const query = useApi("GET /projects/{name}/my-time", { name, query: range });
  return (
    <MyWorkPage title="My time">
      <RangeFields range={range} />
      <Loaded query={query}>
        {({ total, days }) =>
          days.length === 0 ? (
            <Empty title="You submitted nothing on these days">
              Choose other days, or go back to labelling.
            </Empty>
          ) : (
            <>
              <Totals tallies={[total]} />
              <Card title="By day">
                <DaysTable days={days} />
                <WhatCounts />
              </Card>
            </>
          )
        }
      </Loaded>
    </MyWorkPage>
  );
}
