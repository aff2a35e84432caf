/** The claims of a join token that decide what the page offers. Only the server checks them. */
export interface Claims {
  room?: unknown;
  spectate?: unknown;
}

/** Empty for anything that is no JWT. */
export function claimsOf(token = ''): Claims {
  try {
    const payload = (token.split('.')[1] ?? '').replace(/-/g, '+').replace(/_/g, '/');
    return (JSON.parse(atob(payload)) as Claims | null) ?? {};
  } catch {
    return {};
  }
}
