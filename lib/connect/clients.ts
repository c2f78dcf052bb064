import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { settings as claudeCode } from '@/collectors/claude-code/settings';
import { settings as codex } from '@/collectors/codex/settings';
import { text } from '@/collectors/fields';
import { settings as gemini } from '@/collectors/gemini/settings';
import type { ClientSettings, Environment } from '@/collectors/settings';

export interface FoundClient {
  settings: ClientSettings;
  folder: string;
  /** It has been run here, or its command is on the path. */
  installed: boolean;
}

function isOnPath(program: string, env: Environment): boolean {
  const names = process.platform === 'win32' ? [`${program}.exe`, `${program}.cmd`] : [program];
  const folders = text(env.PATH).split(path.delimiter).filter(path.isAbsolute);
  return folders.some((folder) => names.some((name) => existsSync(path.join(folder, name))));
}

/** Every client that can be connected, installed or not. */
export function findClients(env: Environment = process.env, home = homedir()): FoundClient[] {
  return [claudeCode, codex, gemini].map((settings) => {
    const folder = settings.folder(env, home);
    return { settings, folder, installed: existsSync(folder) || isOnPath(settings.program, env) };
  });
}
