// Collects the licence notices of all that a build bundles. Vite's own list has neither workers nor fonts.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//;
const NOTICE_FILE = /licen[cs]e|notice|copying/i;
/** A package may hold another project's file, whose only notice is such a comment. Minifying removes it. */
const LEGAL_COMMENT = /\/\*!\s*@license[^]*?\*\//g;
/** Vite's and Rolldown's files go on to list the libraries of their own programs, of which a bundle gets nothing. */
const BUILD_TOOL_LIBRARIES = /^(# Licenses of bundled|---\s+.* applies to @emnapi\/)[^]*/m;
/** Code that a tool writes into a bundle, by the id of its module. */
const GENERATED_BY = { ajv: /\?ajv$/, vite: /^\0vite\/|\?worker\b/, rolldown: /^\0?rolldown[/:]runtime/ };

interface Manifest {
  name: string;
  version: string;
  license: string;
  author?: string | { name: string };
}

function readNotice(folder: string, comments: Iterable<string>): string {
  const { name, version, license, author } = JSON.parse(
    readFileSync(`${folder}/package.json`, 'utf8'),
  ) as Manifest;
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((file) => readFileSync(`${folder}/${file.name}`, 'utf8').replace(BUILD_TOOL_LIBRARIES, ''));
  if (texts.length === 0) {
    if (!license || !author)
      throw new Error(
        `${name} is bundled, but has no licence file, and no licence and author in its package.json.`,
      );
    const holder = typeof author === 'string' ? author : author.name;
    texts.push(
      `By ${holder}. The package has no licence file. Its terms are at https://spdx.org/licenses/${license}.html`,
    );
  }
  const parts = [`${'='.repeat(80)}\n${name} ${version} (${license})`, ...texts, ...comments];
  return parts.map((part) => part.trim().replaceAll('\r\n', '\n')).join('\n\n');
}

/** @param otherPackages the packages of code that is added outside the bundle */
export function collectLicences(otherPackages: readonly string[] = []) {
  const commentsByFolder = new Map<string, Set<string>>();
  const addFile = (path: string): void => {
    const match = PACKAGE_FOLDER.exec(path)?.[1];
    if (!match) return;
    const folder = realpathSync(match);
    const source = /\.(\w?js|css)$/.test(path) && existsSync(path) ? readFileSync(path, 'utf8') : '';
    const comments = [...(commentsByFolder.get(folder) ?? []), ...(source.match(LEGAL_COMMENT) ?? [])];
    commentsByFolder.set(folder, new Set(comments));
  };
  const addPackage = (name: string): void => addFile(`node_modules/${name}/`);
  otherPackages.forEach(addPackage);

  /** Give this plugin to a build, and to the builds of its workers. */
  const collector: Plugin = {
    name: 'tallyglass:collect-licences',
    generateBundle(_, bundle) {
      for (const file of Object.values(bundle))
        for (const id of file.type === 'chunk' ? file.moduleIds : file.originalFileNames) {
          addFile(id.replaceAll('\\', '/').replace(/^\0|\?.*/g, ''));
          for (const [name, pattern] of Object.entries(GENERATED_BY)) if (pattern.test(id)) addPackage(name);
        }
    },
  };

  function formatNotices(): string {
    const notices = [...commentsByFolder].map(([folder, comments]) => readNotice(folder, comments));
    const intro = 'Tallyglass includes the following software and fonts.';
    return `${[readFileSync('LICENSE', 'utf8').trim(), intro, ...notices.toSorted()].join('\n\n')}\n`;
  }

  /** Give this plugin to the main build, after the collector. */
  const writer: Plugin = {
    name: 'tallyglass:write-licences',
    generateBundle() {
      // A static host may name no encoding for a text file, and a browser then goes by this mark.
      this.emitFile({ type: 'asset', fileName: 'licences.txt', source: `\ufeff${formatNotices()}` });
    },
  };
  return { collector, writer, formatNotices };
}
