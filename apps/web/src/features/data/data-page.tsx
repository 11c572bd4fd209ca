import "./data.css";
import type { ReactElement } from "react";
import { Page } from "../../components/page.tsx";
import { ExportCard } from "./export-card.tsx";
import { ExportFiles } from "./export-files.tsx";
import { FailedImports } from "./failed-imports.tsx";
import { ImportCard } from "./import-card.tsx";
import { PastImports } from "./past-imports.tsx";

export function DataPage(): ReactElement {
  return (
    <Page title="Import and export">
      <ImportCard />
      <PastImports />
      <FailedImports />
      <ExportCard />
      <ExportFiles />
    </Page>
  );
}
