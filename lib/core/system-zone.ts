/** Apart from the calendar, so that a command can name its zone without loading a date library. */
export function systemZone(): string {
  const zone: string | undefined = new Intl.DateTimeFormat('en-US').resolvedOptions().timeZone;
  // What an empty or unusable TZ variable gives.
  return !zone || zone === 'Etc/Unknown' || /^[+-]/.test(zone) ? 'UTC' : zone;
}
