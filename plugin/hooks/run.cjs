// A plugin is installed from the repository, unbuilt. So this only starts the hook that `harnessmeter serve` keeps in
// its data folder, and does nothing where Harnessmeter has never run.
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const SCRIPT_NAME = 'harnessmeter-hook.cjs';
const { env, platform } = process;

function dataFolder() {
  if (env.HARNESSMETER_DATA_DIR) return env.HARNESSMETER_DATA_DIR;
  const home = os.homedir();
  if (platform === 'darwin') return path.join(home, 'Library', 'Application Support', 'harnessmeter');
  if (platform === 'win32')
    return path.join(env.LOCALAPPDATA || path.join(home, 'AppData', 'Local'), 'harnessmeter', 'Data');
  return path.join(env.XDG_DATA_HOME || path.join(home, '.local', 'share'), 'harnessmeter');
}

/** Payloads have no id, so an event that both recorded would count twice. */
function isConnected() {
  try {
    const file = path.join(env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), '.claude'), 'settings.json');
    return JSON.stringify(JSON.parse(fs.readFileSync(file, 'utf8').trim()).hooks).includes(SCRIPT_NAME);
  } catch {
    return false;
  }
}

const script = path.resolve(dataFolder(), SCRIPT_NAME);
if (fs.existsSync(script) && !isConnected()) require(script);
// The client should not find its pipe closed.
else process.stdin.resume();
