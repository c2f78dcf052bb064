import type { Target } from '../target';
import { BILLING } from './billing';
import { HOOKS } from './hooks';
import { LIMITS } from './limits';
import { REQUESTS } from './requests';
import { SESSION_FILES } from './session-files';
import { TELEMETRY } from './telemetry';
import { USER_FILES } from './user-files';

export const TARGETS: Record<string, Target> = {
  ...USER_FILES,
  ...SESSION_FILES,
  ...HOOKS,
  ...TELEMETRY,
  ...BILLING,
  ...REQUESTS,
  ...LIMITS,
};
