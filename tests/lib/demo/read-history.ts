import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
}

export function transcriptsUnder(folder: string): string[] {
  return filesUnder(folder).filter((path) => /\.jsonl(\.record)?$/.test(path));
}

export function* linesUnder(folder: string) {
  for (const path of transcriptsUnder(folder)) {
    for (const text of readFileSync(path, 'utf8').split('\n')) {
      if (text) yield { path, text, line: JSON.parse(text) };
    }
  }
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN;
}

/** The figures by which real histories are described, read back from the files. A result's size is its line's. */
export function measureShape(folder: string) {
  const requests = new Set<string>();
  const results: number[] = [];
  let [lines, bytes, assistantLines, errors, nonAsciiLines] = [0, 0, 0, 0, 0];
  for (const { text, line } of linesUnder(folder)) {
    const size = Buffer.byteLength(text) + 1;
    lines++;
    bytes += size;
    if (size > text.length + 1) nonAsciiLines++;
    if (line.type === 'assistant') {
      assistantLines++;
      requests.add(line.requestId);
    }
    const block = line.type === 'user' ? line.message.content[0] : undefined;
    if (block?.type === 'tool_result') results.push(size);
    if (block?.is_error) errors++;
  }
  return {
    requestsPerGb: (requests.size * 1e9) / bytes,
    transcriptsPerGb: (transcriptsUnder(folder).length * 1e9) / bytes,
    linesPerRequest: lines / requests.size,
    bytesPerRequest: bytes / requests.size,
    assistantLinesPerRequest: assistantLines / requests.size,
    resultShare: results.reduce((sum, size) => sum + size, 0) / bytes,
    resultMedian: quantile(results, 0.5),
    resultP99: quantile(results, 0.99),
    resultsOverMib: results.filter((size) => size > 2 ** 20).length,
    errorRate: errors / results.length,
    nonAsciiShare: nonAsciiLines / lines,
  };
}
