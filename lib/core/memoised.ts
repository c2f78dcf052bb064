const MOST_REMEMBERED = 10_000;

/** Keeps the results by key. The keys come from users' files, so it starts afresh when there are too many. */
export function memoised<Args extends [key: string, ...rest: unknown[]], Result extends object | string | null>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  const results = new Map<string, Result>();
  return (...args) => {
    let result = results.get(args[0]);
    if (result !== undefined) return result;
    if (results.size >= MOST_REMEMBERED) results.clear();
    result = compute(...args);
    results.set(args[0], result);
    return result;
  };
}
