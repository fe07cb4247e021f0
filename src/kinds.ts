import { compatibilityRenderer } from './renderers/compatibility/index.ts';
import { receiptRenderer } from './renderers/receipt/index.ts';
import { reviewRenderer } from './renderers/review/index.ts';
import { runRenderer } from './renderers/run/index.ts';
import type { Renderer } from './model/section.ts';
import { verificationRenderer } from './renderers/verification/index.ts';
import type { SensitiveField } from './privacy/matcher.ts';
import { compatibilityValidator } from './validators/compatibility/index.ts';
import { compatibilityFields } from './validators/compatibility/sensitive.ts';
import { receiptValidator } from './validators/receipt/index.ts';
import { reviewValidator } from './validators/review/index.ts';
import { reviewFields } from './validators/review/sensitive.ts';
import { runValidator } from './validators/run/index.ts';
import { runFields } from './validators/run/sensitive.ts';
import type { Validator } from './model/kind.ts';
import { verificationValidator } from './validators/verification/index.ts';

export interface Kind {
  id: string;
  label: string;
  validator: Validator;
  renderer: Renderer;
  sensitive?: readonly SensitiveField[];
}

/** Where two kinds match by shape, the earlier one wins. */
export const KINDS: readonly Kind[] = [
  {
    id: 'verification',
    label: 'model-eol verification',
    validator: verificationValidator,
    renderer: verificationRenderer,
  },
  {
    id: 'compatibility',
    label: 'VeloPair compatibility',
    validator: compatibilityValidator,
    renderer: compatibilityRenderer,
    sensitive: compatibilityFields,
  },
  {
    id: 'review',
    label: 'Anchor Terminal review',
    validator: reviewValidator,
    renderer: reviewRenderer,
    sensitive: reviewFields,
  },
  { id: 'run', label: 'bentoo run', validator: runValidator, renderer: runRenderer, sensitive: runFields },
  { id: 'receipt', label: 'model-eol receipt', validator: receiptValidator, renderer: receiptRenderer },
];
