/** What a reader has set in a widget. It stays in the tab, and is gone when the tab closes. */

const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];

/** True after Back, Forward or a reload, and false after following a link. */
export const returned = ["back_forward", "reload"].includes(navigation?.type);

const key = (name: string) => `${location.pathname}#${name}`;

export function recall<Value>(name: string): Value | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(key(name)) ?? "{}").value;
  } catch {
    return undefined; // the browser forbids storage
  }
}

export function store(name: string, value: unknown): void {
  try {
    sessionStorage.removeItem(key(name)); // so that a value too large to store leaves no older one
    sessionStorage.setItem(key(name), JSON.stringify({ value }));
  } catch {
    // The widget will start afresh.
  }
}
