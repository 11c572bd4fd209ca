import type { Role } from "@stepmark/core";
import type { ReactElement } from "react";
import { Select } from "../../components/fields.tsx";
import { useMe } from "../../lib/queries.ts";

const ROLE_NAMES: Record<Role, string> = {
  annotator: "Annotator: labels solutions",
  reviewer: "Reviewer: also settles disagreements",
  manager: "Manager: runs this project",
  admin: "Admin: runs every project",
};

export const LEAVING_ADMIN =
  "Someone who stops being an admin stays on this project, and loses the others that they had as an admin.";

export function RoleField({
  label = "Role",
  ...field
}: {
  label?: string;
  value: Role;
  onChange: (role: Role) => void;
}): ReactElement {
  const { admin: _, ...belowAdmin } = ROLE_NAMES;
  const options = useMe().isAdmin ? ROLE_NAMES : belowAdmin;
  return <Select<Role> name="role" label={label} options={options} {...field} />;
}
