import type { ReactElement } from "react";
import { Loading } from "../../components/states.tsx";

export function LabelPage(): ReactElement {
  return <Loading />;
}

export function SpotCheckPage(): ReactElement {
  return <Loading />;
}
