import { expect, test } from 'vitest';
import { csvLink, linkHere, linkTo, linkToSession, linkWithin, placeOf, toggleFilter } from '@/app/_lib/links';
import { readChoice, readPaging } from '@/app/_lib/params';

const place = placeOf('/agents', { period: '7d', model: ['a', 'b'], sort: 'errors', runPage: '3', thread: 't' });

test('another page gets the period and filters, and nothing else', () => {
  expect(linkTo(place, '/tools')).toBe('/tools?period=7d&model=a&model=b');
});

test('a new filter starts lists over, while paging keeps everything', () => {
  expect(linkHere(place, { model: 'c' })).toBe('/agents?period=7d&sort=errors&model=c');
  expect(linkWithin(place, { page: '2' })).toContain('runPage=3&thread=t&page=2');
});

test('toggling a filter leaves its other values', () => {
  expect(toggleFilter(place, 'model', 'a')).toBe('/agents?period=7d&sort=errors&model=b');
  expect(toggleFilter(place, 'model', 'c')).toContain('model=a&model=b&model=c');
});

test('any name survives a link', () => {
  const name = '<b>50%/a&b=c#d?한글 +';
  expect(new URL(linkHere(place, { agent: name }), 'http://localhost').searchParams.get('agent')).toBe(name);
  const { pathname } = new URL(linkToSession(place, name), 'http://localhost');
  expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'sessions', name]);
});

test('an export asks the API for CSV', () => {
  expect(csvLink('usage', new URLSearchParams('tz=UTC'), { by: 'day' })).toBe('/api/v1/usage?tz=UTC&by=day&format=csv');
});

test('page numbers and choices are checked', () => {
  expect(readPaging(place, 10, 'runPage')).toEqual({ param: 'runPage', limit: 10, offset: 20 });
  for (const page of ['0', '-1', '1.5', '1e9', 'x']) {
    expect(() => readPaging(placeOf('/', { page }), 10)).toThrow('not a page number');
  }
  expect(() => readChoice(place, 'sort', ['calls'])).toThrow('Choose from calls');
});
