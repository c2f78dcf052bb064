// One entry, so that a browser fetches the chart library once for all pages.
export { LoadPlot } from './load-plot';
export { OccupancyPlot } from './occupancy-plot';
export { TimePlot } from './time-plot';
