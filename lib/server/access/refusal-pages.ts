// Self-contained, since the dashboard's own assets need the token too.
const page = (title: string, body: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>${title} · Harnessmeter</title>
<style>
  html { background: Canvas }
  body { font: 16px/1.6 system-ui, sans-serif; max-width: 32rem; margin: 18vh auto; padding: 0 1.25rem }
  h1 { font-size: 1.4rem }
  pre { padding: .8rem 1rem; border-radius: .5rem; background: #8882; overflow: auto }
</style>
<main>${body}</main>
</html>
`;

export const SIGNED_OUT_PAGE = page(
  'Sign in',
  `
  <h1>This dashboard is private</h1>
  <p>To sign this browser in, run this on the machine that serves it:</p>
  <pre>harnessmeter open</pre>
  <p>From a clone, that is <code>npm start -- open</code>. The link that the server printed at its start works too.</p>
`,
);

export const FORBIDDEN_PAGE = page(
  'Not allowed',
  `
  <h1>This page is not open to you</h1>
  <p>Your role or key does not cover it. An admin can change that.</p>
  <p><a href="/">Back to the overview</a></p>
`,
);
