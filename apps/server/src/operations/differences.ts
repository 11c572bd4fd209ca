/** 'state is "done" and should be "queued"', for each field of `expected` that `stored` has otherwise. */
export function differences<T extends object>(stored: NoInfer<T>, expected: T): string {
  return (Object.keys(expected) as (keyof T & string)[])
    .map((key) => [key, JSON.stringify(stored[key]), JSON.stringify(expected[key])])
    .filter(([, found, wanted]) => found !== wanted)
    .map(([key, found, wanted]) => `${key} is ${found} and should be ${wanted}`)
    .join("; ");
}
