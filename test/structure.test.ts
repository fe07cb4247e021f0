import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { ALL_FORMATS, listNames } from '../src/formats/list.ts';
import { fromRoot } from './support.ts';

const files = readdirSync(fromRoot('src'), { recursive: true }).map((path) => path.replaceAll('\\', '/'));
const read = (path) => readFileSync(fromRoot(`src/${path}`), 'utf8');

test('only a kind’s own folders name what is particular to it', () => {
  const shared = files.filter(
    (path) =>
      /\.(tsx?|css)$/.test(path) &&
      !/^(validators|renderers)\/[\w-]+\/|^kinds\.ts|start\/examples\.ts|(\.test|cases)\.ts$/.test(path),
  );
  const words = /receipt|signature|anchor[- ](key|terminal)|bentoo|gentoo|engine|velopair|model-eol/i;
  expect(shared.length).toBeGreaterThan(100);
  expect(shared.filter((path) => words.test(read(path)))).toEqual([]);
});

test('the validators and renderers of test runs and scans name no format', () => {
  const general = files.filter((path) =>
    /^(validators|renderers)\/(tests|findings)\/(?!cases|examples)|^kinds\.ts/.test(path),
  );
  const names = new RegExp(
    listNames(ALL_FORMATS)
      .map((name) => name.replace(/ (XML|audit)$/, ''))
      .join('|'),
    'i',
  );
  expect(general.length).toBeGreaterThan(8);
  expect(general.filter((path) => names.test(read(path)))).toEqual([]);
});

test('each top-level style rule is held to its own component by a class with the stylesheet’s name', () => {
  const unscoped = files
    .filter((path) => path.endsWith('.css') && basename(path) !== 'base.css')
    .flatMap((path) => {
      const [prefix] = basename(path).split('.');
      let depth = 0;
      const selectors = Array.from(
        read(path)
          .replace(/\/\*.*?\*\//gs, '')
          .matchAll(/([^{};]*)([{}])/g),
        ([, before, brace]) => {
          if (brace === '}') return void (depth = Math.max(0, depth - 1));
          // A query only groups rules, so the rules inside it are still at the top.
          if (before.trim().startsWith('@') && depth === 0) return undefined;
          return depth++ === 0 ? before.split(/,(?![^(]*\))/) : undefined;
        },
      );
      return selectors
        .flat()
        .filter(
          (selector) => selector && !/^(from|to)$/.test(selector.trim()) && !selector.includes(`.${prefix}`),
        )
        .map((selector) => `${path}: ${selector.trim()}`);
    });
  expect(unscoped).toEqual([]);
});
