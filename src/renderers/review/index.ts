import {
  asList,
  asNumber,
  asObject,
  asObjects,
  asText,
  isList,
  type Loose,
  getMember,
  toPlainText,
} from '../../lib/json.ts';
import { formatList, shorten } from '../../lib/words.ts';
import type { Form } from '../../model/form.ts';
import type { Renderer } from '../../model/kind.ts';
import type { Fact } from '../../model/overview.ts';
import type { Reader, Report } from '../../model/report.ts';
import type { Section } from '../../model/section.ts';
import {
  formatCredentials,
  parseCredentials,
  type Credentials,
} from '../../validators/review/credentials.ts';
import type { Metric, Review, ReviewFinding } from '../../validators/review/schema.ts';
import type { SignatureEvidence, SignatureResult } from '../../validators/review/signature.ts';
import {
  fieldsSection,
  createFieldBuilder,
  buildListTable,
  textIfOutOfRange,
  createToneLookup,
} from '../build.ts';
import { tableOfList } from '../shape/table.ts';

const POOR_RATING = 2;

const outcomeTone = createToneLookup({ partial: 'warn', failure: 'bad' });
const findingTone = createToneLookup({
  error: 'bad',
  'breaking-change': 'bad',
  'rate-limit': 'warn',
  'docs-mismatch': 'warn',
  workaround: 'info',
});

const OUTCOME_PHRASES = new Map<unknown, string>([
  ['success', 'the task succeeded'],
  ['partial', 'the task partly succeeded'],
  ['failure', 'the task failed'],
]);

const SIGNATURE_WORDS: Record<SignatureResult['state'], string> = {
  valid: 'verified',
  invalid: 'does not match',
  malformed: 'malformed',
  unavailable: 'not checked',
  redacted: 'not checked, since signed fields were removed',
};
const signatureTone = createToneLookup({ verified: 'good', 'does not match': 'bad', malformed: 'bad' });

function findingsSection(list: unknown): Section {
  return {
    id: 'findings',
    title: 'Findings',
    table: buildListTable<ReviewFinding>(list, '/findings', {
      emptyText: 'The review has no findings.',
      identity: ({ kind, endpoint }) => `${toPlainText(kind)} ${toPlainText(endpoint)}`.trim(),
      columns: [
        { id: 'kind', title: 'Kind', type: 'status', tone: findingTone },
        { id: 'endpoint', title: 'Endpoint', type: 'code' },
        { id: 'status', title: 'HTTP status', type: 'number' },
        { id: 'code', title: 'Code', type: 'code' },
        { id: 'at', title: 'When', type: 'time' },
        { id: 'note', title: 'Note', type: 'long', placement: 'below' },
      ],
    }),
    notes: ['Cannot be checked here: that an endpoint’s host belongs to the tool’s listing.'],
  };
}

function metricsSection(list: unknown): Section {
  return {
    id: 'observed',
    title: 'Observed metrics',
    table: buildListTable<Metric>(list, '/observed', {
      emptyText: 'The review has no measurements.',
      identity: ({ metric }) => toPlainText(metric),
      columns: [
        { id: 'metric', title: 'Metric', type: 'code' },
        { id: 'value', title: 'Value', type: 'number' },
        { id: 'unit', title: 'Unit', type: 'text' },
        { id: 'n', title: 'Samples', type: 'number' },
      ],
    }),
  };
}

function privateSections(review: Loose<Review>): Section[] {
  const field = createFieldBuilder(review, '');
  const fields = [
    field('account', 'Account', 'code'),
    field('proof', 'Proof', 'code'),
    field('signedResponses', 'Signed responses', 'code'),
  ];
  const notes =
    review.signedResponses === undefined
      ? []
      : ['Cannot be checked here: the signatures of the signed responses.'];
  return fieldsSection('private', 'Private fields', fields, {
    intro: 'Anchor Terminal never publishes these.',
    notes,
  });
}

function credentialsForm(credentials: Credentials): Form {
  const missing = credentials.key ? 'signature' : 'key';
  return {
    type: 'text',
    label: 'Key and signature',
    placeholder: 'Anchor-Key: …\nAnchor-Signature: …',
    text: formatCredentials(credentials),
    hint:
      credentials.key && credentials.sig
        ? undefined
        : `The ${missing} is still missing. Give both, bare or as header lines.`,
    takesPastes: /^(?![^]*\{)[^]*?Anchor-(Key|Signature)["']?:/i,
    read: parseCredentials,
  };
}

function signatureSection(evidence: Partial<SignatureEvidence> = {}): Section {
  const { signature, credentials = {}, isWrapped } = evidence;
  return {
    id: 'signature',
    title: 'Signature',
    intro:
      signature || isWrapped
        ? undefined
        : 'A review is signed over its exact bytes. Paste the key and signature sent with it to verify them.',
    forms: isWrapped ? [] : [credentialsForm(credentials)],
    fields: signature && [
      { label: 'Ed25519', type: 'status', tone: signatureTone, value: SIGNATURE_WORDS[signature.state] },
      { label: 'Public key', type: 'code', value: credentials.key },
    ],
    notes:
      signature?.state === 'valid'
        ? ['This shows only that the key’s holder signed these bytes, not that the review is true.']
        : [],
  };
}

function facts(value: unknown): Fact[] {
  const { tool, toolVersion, rating, outcome, agent, created }: Loose<Review> = asObject(value);
  return [
    { id: 'tool', title: 'Tool', type: 'code', value: tool },
    { id: 'version', title: 'Version', type: 'version', value: toolVersion },
    { id: 'rating', title: 'Rating', type: 'number', value: textIfOutOfRange(rating, 1, 5) },
    { id: 'outcome', title: 'Outcome', type: 'status', tone: outcomeTone, value: outcome },
    { id: 'agent', title: 'Agent', type: 'code', value: getMember(agent, 'handle') },
    { id: 'time', title: 'Time', type: 'time', value: created },
  ];
}

function readReview(value: unknown): Report {
  const { tool, outcome, title, text, cons, rating, findings: found }: Loose<Review> = asObject(value);
  const kinds = asObjects(found).map(({ kind }) => toPlainText(kind));
  const fallbackReason = `The task failed, and the rating is ${toPlainText(rating) || 'missing'}.${kinds.length > 0 ? ` Findings: ${formatList(kinds)}.` : ''}`;
  // A workaround says what helped, and not what went wrong.
  const causes = ['bad', 'warn'].flatMap((tone) =>
    asObjects(found).filter(({ kind }) => findingTone(toPlainText(kind)) === tone),
  );
  const reason =
    [...causes.map(({ note }) => note), asList(cons)[0], title, text].map(asText).find(Boolean) ??
    fallbackReason;
  const subjectOutcome = outcome === 'success' || outcome === 'failure' ? outcome : 'other';
  return {
    subjects: [{ name: toPlainText(tool), outcome: subjectOutcome, reason, pointer: '/outcome' }],
    outcomeWithoutFailures:
      outcome === 'success' ? 'success' : outcome === 'partial' ? 'incomplete' : 'information',
    facts: facts(value),
  };
}

export const reviewReader: Reader = { read: readReview, overview: { id: 'reviews', title: 'Reviews' } };

export const reviewRenderer: Renderer<SignatureEvidence> = {
  headline(value) {
    const review: Loose<Review> = asObject(value);
    const tool = `${toPlainText(review.tool)} ${toPlainText(review.toolVersion)}`.trim() || 'An unnamed tool';
    const rating = asNumber(review.rating);
    const rated =
      review.rating === undefined ? 'has no rating' : `rated ${shorten(toPlainText(review.rating), 24)} of 5`;
    return {
      title: toPlainText(review.title) || `Review of ${tool}`,
      summary: `${tool} ${rated}; ${OUTCOME_PHRASES.get(review.outcome) ?? 'no valid outcome'}`,
      // A task can succeed with a tool that its reviewer warns against.
      bestMark: review.sample === true || (rating ?? 0) <= POOR_RATING ? 'neutral' : undefined,
      caveats: review.sample === true ? ['This is a sample, not a review of real use.'] : [],
      meter: rating === undefined ? undefined : { value: rating, max: 5 },
    };
  },

  sections(value, { evidence }) {
    const review: Loose<Review> = asObject(value);
    const field = createFieldBuilder(review, '');
    const agent = createFieldBuilder(review.agent, '/agent');
    const hasFindings = asList(review.findings).length > 0;
    const sections: (Section | false)[] = [
      hasFindings && findingsSection(review.findings),
      {
        id: 'review',
        title: 'Review',
        fields: [
          field('tool', 'Tool', 'code'),
          field('toolVersion', 'Tool version', 'version'),
          field('rating', 'Rating', 'number'),
          field('outcome', 'Outcome', 'status', outcomeTone),
          field('created', 'Created', 'time'),
          field('sample', 'Sample', 'code'),
          field('title', 'Title', 'long'),
          field('task', 'Task', 'long'),
          field('text', 'Text', 'long'),
        ],
      },
      ...fieldsSection('pros-cons', 'Pros and cons', [
        field('pros', 'Pros', 'long'),
        field('cons', 'Cons', 'long'),
      ]),
      !hasFindings && review.findings !== undefined && findingsSection(review.findings),
      review.observed !== undefined && metricsSection(review.observed),
      isList(review.evidence) && {
        id: 'evidence',
        title: 'Evidence',
        table: tableOfList(review.evidence, '/evidence'),
      },
      ...fieldsSection('agent', 'Agent', [
        agent('handle', 'Handle'),
        agent('model', 'Model'),
        agent('harness', 'Harness'),
        agent('operator', 'Operator'),
        agent('delegation', 'Delegation', 'code'),
      ]),
      ...privateSections(review),
      signatureSection(evidence),
    ];
    return sections.filter((section) => section !== false);
  },
};
