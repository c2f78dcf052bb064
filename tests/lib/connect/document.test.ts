import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Document } from '@/lib/connect/document';

test('adding and removing JSON members keeps every comment and value, however the file is laid out', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\r\n\t', ' // note, "x"]\n', '/* note, } */');
  fc.assert(
    fc.property(fc.infiniteStream(gap), fc.nat(2), (gaps, index) => {
      const text = '~{~"a"~:~[~1~,~2~,~3~]~,~"b":{~}~}~'.replaceAll('~', () => gaps.next().value);
      const document = new Document(text, 'jsonc');
      document.set(['a', 3], { x: 1 });
      document.set(['b', 'c', 'd'], 'e');
      document.set(['f'], true);
      document.set(['a', index], undefined);
      document.remove(['b', 'c', 'd'], new Document(text, 'jsonc'));
      const a = [1, 2, 3, { x: 1 }].toSpliced(index, 1);
      expect(new Document(document.text, 'jsonc').values).toEqual({ a, b: {}, f: true });
      expect(document.text.match(/note/g)).toEqual(text.match(/note/g));
    }),
    { numRuns: 500 },
  );
});

test('what is added follows the indent and line ends of the file, and removing it gives the same bytes', () => {
  const text = '\uFEFF{\r\n\t"a": [1,   2] // why\r\n}';
  const document = new Document(text, 'jsonc');
  document.set(['b', 'c'], 1);
  expect(document.text).toBe('\uFEFF{\r\n\t"a": [1,   2], // why\r\n\t"b": {\r\n\t\t"c": 1\r\n\t}\r\n}');
  document.remove(['b', 'c']);
  expect(document.text).toBe(text);
});

test.each([
  '[otel] # mine\nenvironment = "dev"\n\n[z]\nbig = 9007199254740993\nday = 1979-05-27\n',
  'otel = { environment = "dev" }\r\n[z]\r\nratio = 1.0\r\n',
  'otel.environment = "dev"\n',
  '# only this\n[[z]]\na = 1\n',
])('a TOML setting comes and goes without a trace in %j', (text) => {
  const document = new Document(text, 'toml');
  document.set(['otel', 'exporter'], { kind: { endpoint: 'here' } });
  expect(new Document(document.text, 'toml').get(['otel', 'exporter', 'kind', 'endpoint'])).toBe('here');
  document.remove(['otel', 'exporter']);
  expect(document.text).toBe(text);
});
