/** Under `npm start` one Ctrl-C can arrive twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

/** Aborts on the first request to stop. A second one of the same kind kills the process as usual. */
export function stopOnSignal(): AbortController {
  const stop = new AbortController();
  for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, () => stop.abort());
  process.on('SIGINT', function interrupt() {
    stop.abort();
    setTimeout(() => process.off('SIGINT', interrupt), ECHO_MS).unref();
  });
  return stop;
}
