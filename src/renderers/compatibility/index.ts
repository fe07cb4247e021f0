import {
  asNumber,
  asObject,
  asObjects,
  type JsonObject,
  type Loose,
  getMember,
  Placeholder,
  toPlainText,
} from '../../lib/json.ts';
import { formatList } from '../../lib/words.ts';
import type { Renderer } from '../../model/kind.ts';
import type { Fact } from '../../model/overview.ts';
import type { Reader } from '../../model/report.ts';
import type { Section } from '../../model/section.ts';
import { isBundle } from '../../validators/compatibility/index.ts';
import type { Compatibility, Dimension } from '../../validators/compatibility/schema.ts';
import { fieldsSection, createFieldBuilder, buildListTable, textIfOutOfRange } from '../build.ts';
import { allValues } from '../shape/values.ts';

const BUNDLE_MEMBERS = {
  bike: 'Bike',
  rider: 'Rider',
  ride_profile: 'Ride profile',
  extensions: 'Bundle extensions',
};

function unwrapBundle(value: unknown): { result: Loose<Compatibility>; at: string; bundle?: JsonObject } {
  const root = asObject(value);
  return isBundle(root)
    ? { result: asObject(root['compatibility']), at: '/compatibility', bundle: root }
    : { result: root, at: '' };
}

function engineLabel(engine: unknown): string {
  const { name, version } = asObject(engine);
  return `${toPlainText(name) || 'An unnamed engine'} ${version === undefined ? '(no version)' : toPlainText(version)}`;
}

/** Names the lowest dimension for the summary, since a good overall score can hide one that rules the bike out. */
function describeLowestDimension(list: unknown): string {
  const scored = asObjects(list).filter(({ score }) => asNumber(score) !== undefined);
  const least = scored.map(({ score }) => asNumber(score) ?? 0).toSorted((a, b) => a - b)[0];
  const lowest = scored.filter(({ score }) => asNumber(score) === least);
  const names = formatList(lowest.map(({ dimension }) => toPlainText(dimension)));
  return lowest[0]
    ? `; lowest ${lowest.length > 1 ? 'are' : 'is'} ${names}, at ${toPlainText(lowest[0]['score'])}`
    : '';
}

function breakdownSection(list: unknown, at: string): Section {
  return {
    id: 'breakdown',
    title: 'Breakdown',
    intro: 'Each engine names its own dimensions.',
    table: buildListTable<Dimension>(list, at, {
      emptyText: 'The engine scored no dimensions.',
      identity: ({ dimension }) => toPlainText(dimension),
      columns: [
        { id: 'dimension', title: 'Dimension', type: 'code' },
        { id: 'score', title: 'Score', type: 'score' },
        { id: 'note', title: 'Note', type: 'long', placement: 'below' },
      ],
    }),
  };
}

function bundleSections(bundle: JsonObject): Section[] {
  const intro = 'Part of the Bundle, shown as it is and not validated.';
  return Object.entries(BUNDLE_MEMBERS)
    .filter(([key]) => key in bundle)
    .map(([key, title]) => ({ id: `bundle-${key}`, title, intro, ...allValues(bundle[key], `/${key}`) }));
}

function bikeName(bundle: JsonObject | undefined): string {
  const { brand, model } = asObject(getMember(bundle?.['bike'], 'identity'));
  return `${toPlainText(brand)} ${toPlainText(model)}`.trim();
}

/** A Bundle's rider is private and may be anybody, so a Bundle without a rider's id is ranked against no other. */
const UNNAMED_RIDER = new Placeholder('removed', 'not named');

function listFacts(result: Loose<Compatibility>, bundle: JsonObject | undefined): Fact[] {
  const bike = [bikeName(bundle), toPlainText(result.bike_ref ?? getMember(bundle?.['bike'], 'profile_id'))];
  return [
    { id: 'rider', title: 'Rider', type: 'code', value: result.rider_ref ?? (bundle && UNNAMED_RIDER) },
    { id: 'scale', title: 'Engine', type: 'status', value: engineLabel(result.engine) },
    { id: 'bike', title: 'Bike', type: 'code', value: bike.filter(Boolean).join(' · ') || undefined },
    { id: 'value', title: 'Score', type: 'score', value: textIfOutOfRange(result.score, 0, 100) },
    { id: 'confidence', title: 'Confidence', type: 'number', value: result.confidence },
    ...asObjects(result.breakdown).map(({ dimension, score }): Fact => ({
      id: `dimension:${toPlainText(dimension)}`,
      title: toPlainText(dimension),
      type: 'number',
      value: score,
    })),
  ];
}

export const compatibilityReader: Reader = {
  read(value) {
    const { result, at, bundle } = unwrapBundle(value);
    return {
      tools: [toPlainText(getMember(result.engine, 'name'))].filter(Boolean),
      subjects: asObjects(result.breakdown).map(({ dimension }, index) => ({
        name: toPlainText(dimension),
        outcome: 'other',
        pointer: `${at}/breakdown/${index}`,
      })),
      facts: listFacts(result, bundle),
    };
  },
  overview: {
    id: 'scores',
    title: 'Scores',
    ranking: {
      by: 'value',
      scale: 'scale',
      within: ['rider'],
      reason:
        'Each engine and version has its own arithmetic, so bikes are ranked for one rider and engine at a time.',
      bestTitle: 'Best bike for each rider',
    },
  },
};

export const compatibilityRenderer: Renderer = {
  headline(value) {
    const { result, bundle } = unwrapBundle(value);
    const bike = bikeName(bundle);
    const scale = engineLabel(result.engine);
    const score = asNumber(result.score);
    const confidence = asNumber(result.confidence);
    return {
      title: bike ? `Match with ${bike}` : 'Rider and bike match',
      // The engine comes first, so that sorting summaries never ranks across engines.
      summary:
        score === undefined
          ? `${scale} gives no readable score`
          : `${scale} scores ${toPlainText(result.score)} of 100${describeLowestDimension(result.breakdown)}`,
      caveats:
        confidence === undefined
          ? []
          : [`The engine’s confidence is ${Number((confidence * 100).toPrecision(12))}%.`],
      score: score === undefined ? undefined : { value: score, scale, scaleNoun: 'engine and version' },
    };
  },

  sections(value) {
    const { result, at, bundle } = unwrapBundle(value);
    const field = createFieldBuilder(result, at);
    const engine = createFieldBuilder(result.engine, `${at}/engine`);
    const references = [
      field('bike_ref', 'Bike', 'code'),
      field('rider_ref', 'Rider', 'code'),
      field('ride_profile_ref', 'Ride profile', 'code'),
    ];
    const sections: (Section | false)[] = [
      result.breakdown !== undefined && breakdownSection(result.breakdown, `${at}/breakdown`),
      {
        id: 'score',
        title: 'Score',
        fields: [
          field('score', 'Score', 'score'),
          engine('name', 'Engine', 'code'),
          engine('version', 'Engine version', 'version'),
          engine('url', 'Engine address', 'link'),
          field('confidence', 'Confidence', 'number'),
          field('computed_at', 'Computed at', 'time'),
          field('spec_version', 'VeloPair version', 'version'),
          ...(bundle ? [createFieldBuilder(bundle, '')('spec_version', 'Bundle version', 'version')] : []),
        ],
        notes: [
          'VeloPair leaves the arithmetic to each engine, so a score compares only with scores from the same engine and version.',
        ],
      },
      ...fieldsSection('references', 'References', references, {
        intro: 'The profiles that were scored, by id.',
      }),
      result.extensions !== undefined && {
        id: 'extensions',
        title: 'Extensions',
        intro: 'The engine’s own data, which is never validated.',
        ...allValues(result.extensions, `${at}/extensions`),
      },
    ];
    return [...sections.filter((section) => section !== false), ...(bundle ? bundleSections(bundle) : [])];
  },
};
