export function isLoopback(host: string): boolean {
  return /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Without the brackets that a URL puts around an IPv6 address. */
export const bareHost = (host: string): string => host.replace(/^\[|\]$/g, '');

/** Null unless the text is a whole http or https URL. */
export function httpUrl(text: string): URL | null {
  return /^https?:\/\//i.test(text) && URL.canParse(text) ? new URL(text) : null;
}

/** Whether what is sent there crosses a network unencrypted. */
export function isExposed(url: string): boolean {
  return url.startsWith('http:') && !isLoopback(new URL(url).hostname);
}
