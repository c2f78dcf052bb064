/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // Otherwise the first visit waits for every page to load.
  experimental: { preloadEntriesOnStart: false },
  // This also turns off the route that would resize images.
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
  // The type checker runs on its own; repeating it here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
};
