export const ROLES = ['VIEWER', 'OPERATOR', 'ADMIN'] as const;

export type Role = (typeof ROLES)[number];

export function roleAllows(held: Role, needed: Role): boolean {
  return ROLES.indexOf(held) >= ROLES.indexOf(needed);
}

/** Who is calling. */
export interface Principal {
  id: string;
  name: string;
  role: Role;
}
