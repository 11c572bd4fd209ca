/**
 * The names that people's scripts rely on, as text. A route or a command has a heading. Each indented line under it
 * gives a place, and the fields or the values that are known there:
 *
 *     GET /api/v1/projects/{name}/review
 *       query: show
 *       query.show is: review disputed
 */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { BUILD } from "./scene.ts";

function section(heading, entries) {
  const places = new Map();
  for (const [place, name] of entries) places.set(place, (places.get(place) ?? new Set()).add(name));
  return [heading, ...[...places].map(([place, names]) => `  ${place}: ${[...names].join(" ")}`)];
}

/** The [place, name] of each field and each listed value in a JSON Schema. */
function* namesIn(schema, place) {
  if (typeof schema !== "object") return;
  if (schema.$ref) throw new Error(`${place} refers to ${schema.$ref}, and references are not followed.`);
  for (const value of schema.enum ?? ("const" in schema ? [schema.const] : []))
    if (value !== null) yield [`${place} is`, String(value).replaceAll(" ", "_")];
  for (const name of schema.propertyNames?.enum ?? []) yield [place, name];
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    yield [place, name];
    yield* namesIn(field, `${place}.${name}`);
  }
  for (const item of [schema.items, schema.prefixItems ?? []].flat()) yield* namesIn(item, `${place}[]`);
  yield* namesIn(schema.additionalProperties, `${place}.*`);
  for (const choice of [schema.anyOf, schema.oneOf, schema.allOf].flat()) yield* namesIn(choice, place);
}

function describeRoutes({ paths }) {
  const json = (message) => message?.content?.["application/json"]?.schema;
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, route]) => ({
      ...route,
      heading: `${method.toUpperCase()} ${path}`,
    })),
  );
  const errors = routes.flatMap(({ responses }) => [
    ...namesIn(json(responses["4XX"] ?? responses["4xx"]), "response"),
  ]);
  return [
    ...routes.flatMap(({ heading, parameters = [], requestBody, responses }) => {
      const query = parameters
        .filter((each) => each.in === "query")
        .map(({ name, schema }) => [name, schema]);
      return section(heading, [
        ...namesIn({ properties: Object.fromEntries(query) }, "query"),
        ...namesIn(json(requestBody), "body"),
        ...namesIn(json(responses[200]), "response"),
      ]);
    }),
    ...section("A refused request", errors),
  ];
}

function describeCommands() {
  const script = ["--import", "tsx", "e2e/operations/list-commands.ts"];
  const commands = JSON.parse(execFileSync(process.execPath, script, { encoding: "utf8" }));
  return commands.flatMap(({ name, entries }) => section(name, entries));
}

/** Those that the program reads itself. One that stands in for a flag is listed with its command. */
function environmentSettings() {
  const folder = join(BUILD, "server");
  const code = readdirSync(folder)
    .filter((name) => /\.c?js$/.test(name))
    .map((name) => readFileSync(join(folder, name), "utf8"));
  return [...code.join().matchAll(/\benv\.(STEPMARK_\w+)/g)].map(([, name]) => ["environment", name]);
}

/** Needs a running server. */
export async function describeInterface(stepmark) {
  const openApi = await (await fetch(`${stepmark.url}/api/v1/openapi.json`)).json();
  const { settings } = await stepmark.json("project", "create", "defaults");
  const lines = [
    ...describeRoutes(openApi),
    ...describeCommands(),
    ...section("Settings", [
      ...environmentSettings(),
      ...Object.keys(settings).map((key) => ["project", key]),
    ]),
  ];
  return `${lines.join("\n")}\n`;
}

function namesOf(description) {
  let heading = "";
  return description
    .trimEnd()
    .split("\n")
    .flatMap((line) => {
      if (!line.startsWith(" ")) {
        heading = line;
        return [heading];
      }
      const [place, names] = line.trim().split(": ");
      return names.split(" ").map((name) => `${heading}, ${place}: ${name}`);
    });
}

/** What the released description names, and the current one does not. */
export function missingFrom(current, released) {
  const present = new Set(namesOf(current));
  return namesOf(released).filter((name) => !present.has(name));
}
