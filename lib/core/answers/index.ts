// What reads return. Times are ISO 8601 instants in UTC, and null always means unknown, never zero.
// Each type is inferred from a schema of the same name. Only the types leave here, so no page or command loads a schema.
export type * from './schemas';
