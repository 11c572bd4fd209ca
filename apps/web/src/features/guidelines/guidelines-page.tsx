import type { ReactElement } from "react";
import { Loading } from "../../components/states.tsx";

export function GuidelinesPage(): ReactElement {
  return <Loading />;
}
