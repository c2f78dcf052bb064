'use client';
// The chart library is as large as all the other scripts together, and it draws only once it can measure its box.
// So the server never loads it, and a page is usable before it arrives.
import dynamic from 'next/dynamic';

export const TimePlot = dynamic(async () => (await import('./drawn-plots')).TimePlot, { ssr: false });
export const OccupancyPlot = dynamic(async () => (await import('./drawn-plots')).OccupancyPlot, { ssr: false });
export const LoadPlot = dynamic(async () => (await import('./drawn-plots')).LoadPlot, { ssr: false });
