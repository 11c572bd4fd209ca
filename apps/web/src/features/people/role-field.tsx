import type { Role } from "@stepmark/core";
import type { ReactElement } from "react";
import { Select } from "../../components/fields.tsx";

const ROLE_NAMES: Record<Role, string> = {
  annotator: "Annotator: labels solutions",
  reviewer: "Reviewer: also settles disagreements",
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
  return <Select name="role" label={label} options={ROLE_NAMES} {...field} />;
}
