/** Why a password is refused. None if it will do. */
export function objections(password: string, user: string): string[] {
  const rules: [holds: boolean, objection: string][] = [
    [[...password].length >= 12, "It is too short."],
    [!password.toLowerCase().includes(user.toLowerCase()), "It contains your name."],
  ];
  return rules.filter(([holds]) => !holds).map(([, objection]) => objection);
}
