import { say } from './output';

/** The link for a person to copy. It holds the lasting token. */
export const signInLink = (url: string, token: string): string => `${url}/?token=${token}`;

export async function openBrowser(url: string, ticket: string): Promise<void> {
  const { default: open } = await import('open');
  const failed = (): void => say('No browser could be started. Open the link yourself.');
  await open(`${url}/?ticket=${ticket}`).then((child) => child.on('error', failed), failed);
}
