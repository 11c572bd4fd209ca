import { DEFAULT_THRESHOLD } from "@stepmark/core";
import { useNavigate, useSearch } from "@tanstack/react-router";

/** A choice kept in the URL's query. A value that is not in `allowed` reads as the first that is. */
export function useChoice<T extends string>(key: string, allowed: readonly T[]): [T, (value: T) => void] {
  const [given, set] = useSearchParam(key);
  return [allowed.find((each) => each === given) ?? (allowed[0] as T), set];
}

export function useToggle(key: string): [boolean, (on: boolean) => void] {
  const [given, set] = useSearchParam(key);
  return [given === "true", (on) => set(on || undefined)];
}

export function useThreshold(): [number, (threshold: number) => void] {
  const [given, set] = useSearchParam("threshold");
  return [Number(given) >= 0 && Number(given) <= 1 ? Number(given) : DEFAULT_THRESHOLD, set];
}

export function useSearchParam(
  key: string,
): [string | undefined, (value?: string | number | boolean) => void] {
  const given = useSearch({ strict: false })[key];
  const navigate = useNavigate();
  return [
    given === undefined ? undefined : String(given),
    (value) =>
      void navigate({
        to: ".",
        search: (old: object) => ({ ...old, [key]: value }),
        replace: true,
        resetScroll: false,
      }),
  ];
}
