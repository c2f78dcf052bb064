export { schema } from './columns';
export * from './events';
export * from './rollups';
export * from './sessions';
export * from './state';
