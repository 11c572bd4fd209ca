import type { Db } from "@stepmark/db";

interface ForeignKey {
  child: string;
  column: string;
  parent: string;
  parentColumn: string;
  required: 0 | 1;
}

export interface ProjectTable {
  name: string;
  /** True of the rows that belong to the project `:project`. */
  belongs: string;
}

/**
 * The tables that hold a project's rows, each before any that it refers to. They are read from the schema's
 * foreign keys, so that a new table is deleted with its project without being listed anywhere.
 */
export function projectTables(db: Db): ProjectTable[] {
  const keys = db.$client
    .prepare(
      `select t.name as child, k."from" as "column", k."table" as parent, coalesce(k."to", 'rowid') as parentColumn,
         c."notnull" as required
       from sqlite_schema t, pragma_foreign_key_list(t.name) k, pragma_table_info(t.name) c
       where t.type = 'table' and c.name = k."from" and k."table" <> t.name and k.on_delete <> 'SET NULL'`,
    )
    .all() as ForeignKey[];

  const names: string[] = [];
  const seen = new Set<string>();
  const visit = (table: string): void => {
    if (seen.has(table)) return;
    seen.add(table);
    for (const { child } of keys.filter(({ parent }) => parent === table)) visit(child);
    names.push(table);
  };
  visit("projects");

  const belongs = (table: string): string => {
    const links = keys.filter(
      ({ child, parent }) => child === table && names.indexOf(parent) > names.indexOf(table),
    );
    const required = links.filter((link) => link.required);
    const decisive = required.find(({ parent }) => parent === "projects") ?? required[0];
    return (decisive ? [decisive] : links)
      .map(({ column, parent, parentColumn }) =>
        parent === "projects"
          ? `"${table}"."${column}" = :project`
          : `exists (select 1 from "${parent}" where "${parent}"."${parentColumn}" = "${table}"."${column}" and (${belongs(parent)}))`,
      )
      .join(" or ");
  };
  return names.slice(0, -1).map((name) => ({ name, belongs: belongs(name) }));
}
