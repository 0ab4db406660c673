import { type Resolved, resolveSetting, type Scope, type ScopedValues } from '../settings/resolve';
import { parseSwitches } from './switches';

/** Whether a server is on for `subject`. The narrowest scope that names it decides, and with none it is off. */
export function serverSwitch(
  name: string,
  scopes: readonly ScopedValues[],
  subject: Scope,
): { readonly on: boolean; readonly source: Resolved<unknown>['source'] } {
  const key = name.toLowerCase();
  const naming = scopes.filter(({ values }) => parseSwitches(values['mcp.servers'] ?? '').has(key));
  const { value, source } = resolveSetting('mcp.servers', naming, subject);
  return { on: value.get(key) ?? false, source };
}
