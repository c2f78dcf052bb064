import picomatch from 'picomatch';

/** A pattern becomes a regular expression, whose time can multiply with each of these. */
const MOST_WILDCARDS = 5;

/** Matches a path, or a glob, and all below it. Whoever can commit to a repository writes these. */
export function pathMatcher(written: string): (path: string) => boolean {
  const folder = written.replace(/\/$/, '');
  const wildcards = written.match(/\*+|\{/g)?.length ?? 0;
  if (wildcards > MOST_WILDCARDS) return (path) => path === folder || path.startsWith(`${folder}/`);
  // Otherwise these would keep their meaning in a regular expression.
  const globs = [written, `${folder}/**`].map((glob) => glob.replace(/\\*([()+|])/g, '\\$1'));
  return picomatch(globs, { dot: true, noextglob: true });
}
