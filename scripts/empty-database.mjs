// Packs a newly initialised PGlite folder, which every first start unpacks instead of running initdb.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { create } from 'tar';

const inputs = ['node_modules/@electric-sql/pglite/package.json', import.meta.filename].map((file) =>
  fs.readFileSync(file),
);
const key = createHash('sha256').update(Buffer.concat(inputs)).digest('hex').slice(0, 12);
const cached = path.join('node_modules', '.cache', `harnessmeter-empty-database-${key}.tgz`);

if (!fs.existsSync(cached)) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'harnessmeter-initdb-'));
  const database = await PGlite.create({ dataDir: folder, initDbStartParams: ['--wal-segsize=4'] });
  // Nothing creates another database, and the templates are two thirds of the files.
  for (const name of ['template0', 'template1']) {
    await database.exec(`alter database ${name} is_template false`);
    await database.exec(`drop database ${name}`);
  }
  await database.close();
  fs.mkdirSync(path.dirname(cached), { recursive: true });
  await create({ file: `${cached}.new`, cwd: folder, gzip: true, portable: true }, fs.readdirSync(folder));
  fs.renameSync(`${cached}.new`, cached);
  fs.rmSync(folder, { recursive: true });
}
fs.copyFileSync(cached, process.argv[2]);
