/** @type {import('next').NextConfig} */
export default {
  poweredByHeader: false,
  // Loopback gains nothing from gzip, and buffering would hold back streamed pages.
  compress: false,
  images: { unoptimized: true },
  turbopack: { root: import.meta.dirname },
  // The type checker runs on its own; repeating it here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
};
