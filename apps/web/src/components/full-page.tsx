import type { ReactElement, ReactNode } from "react";
import { usePageTitle } from "./page.tsx";
import { TopBar } from "./top-bar.tsx";

/** The frame of a page that shows one solution as the labelling screen does. */
export function FullPage({
  title,
  actions,
  children,
}: {
  title: string;
  actions: ReactNode;
  children: ReactNode;
}): ReactElement {
  usePageTitle(title);
  return (
    <div className="full-page">
      <TopBar place={<h1 className="place">{title}</h1>}>{actions}</TopBar>
      <main>{children}</main>
    </div>
  );
}
