import { combineFormats } from './formats/kind.ts';
import { SCAN_FORMATS, TEST_FORMATS } from './formats/list.ts';
import { schemaRenderer } from './renderers/schema/index.ts';
import { schemaValidator } from './validators/schema/index.ts';
import type { ListedKind } from './model/kind.ts';
import { KNOWN_FAILURES_KIND } from './model/known-failure.ts';
import { compatibilityReader, compatibilityRenderer } from './renderers/compatibility/index.ts';
import { receiptReader, receiptRenderer } from './renderers/receipt/index.ts';
import { reviewReader, reviewRenderer } from './renderers/review/index.ts';
import { runReader, runRenderer } from './renderers/run/index.ts';
import { verificationRenderer } from './renderers/verification/index.ts';
import { verificationReader } from './renderers/verification/reader.ts';
import { compatibilityValidator } from './validators/compatibility/index.ts';
import { SCAN_RULES } from './validators/findings/rules.ts';
import { knownFailuresRecognition } from './validators/known-failures/recognition.ts';
import { receiptValidator } from './validators/receipt/index.ts';
import { reviewValidator } from './validators/review/index.ts';
import { runValidator } from './validators/run/index.ts';
import { TEST_RULES } from './validators/tests/rules.ts';
import { verificationValidator } from './validators/verification/index.ts';

/** Where two kinds match by shape, the earlier one wins. */
export const KINDS: readonly ListedKind[] = [
  {
    id: 'verification',
    label: 'model-eol verification',
    validator: verificationValidator,
    reader: verificationReader,
    renderer: verificationRenderer,
  },
  {
    id: 'compatibility',
    label: 'VeloPair compatibility',
    validator: compatibilityValidator,
    reader: compatibilityReader,
    renderer: compatibilityRenderer,
  },
  {
    id: 'review',
    label: 'Anchor Terminal review',
    validator: reviewValidator,
    reader: reviewReader,
    renderer: reviewRenderer,
  },
  { id: 'run', label: 'bentoo run', validator: runValidator, reader: runReader, renderer: runRenderer },
  {
    id: 'receipt',
    label: 'model-eol receipt',
    validator: receiptValidator,
    reader: receiptReader,
    renderer: receiptRenderer,
  },
  {
    id: 'tests',
    label: 'Test run',
    ...combineFormats(TEST_FORMATS, TEST_RULES, () => import('./renderers/tests/index.ts')),
  },
  {
    id: 'findings',
    label: 'Scan',
    ...combineFormats(SCAN_FORMATS, SCAN_RULES, () => import('./renderers/findings/index.ts')),
  },
  {
    id: KNOWN_FAILURES_KIND,
    label: 'Known failures',
    validator: knownFailuresRecognition,
    load: async () => (await import('./renderers/known-failures/index.ts')).knownFailuresKind,
  },
  {
    id: 'schema',
    label: 'JSON Schema',
    validator: schemaValidator,
    renderer: schemaRenderer,
    define: async (documents) => (await import('./custom-kind/index.ts')).defineKinds(documents),
    draft: async (values, title) => (await import('./custom-kind/draft/index.ts')).draftSchema(values, title),
  },
];
