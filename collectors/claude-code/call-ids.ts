/** Some gateways number calls within each reply, as in `call_0` or `functions.Bash:1`, so the id alone is no key. */
export const isReusedCallId = (id: string): boolean => /(^|[_:-])\d{1,4}$/.test(id);
