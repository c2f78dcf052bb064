import fs from 'node:fs';

export const parseLines = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

export const recordsIn = (file: string) => parseLines(fs.readFileSync(file, 'utf8'));
