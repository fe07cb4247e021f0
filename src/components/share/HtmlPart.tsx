import { FileCode } from 'lucide-react';
import type { Disclosure } from '../../model/sensitive.ts';
import { Button } from '../controls/Button.tsx';
import { useApp } from '../state/hooks.ts';

interface HtmlPartProps {
  disclosure: Disclosure;
  isPrimary: boolean;
  isDisabled: boolean;
}

export function HtmlPart({ disclosure, isPrimary, isDisabled }: HtmlPartProps) {
  const { downloadHtml } = useApp();
  return (
    <div className="share-part share-html cluster">
      <Button
        icon={FileCode}
        className={isPrimary ? 'is-primary' : ''}
        disabled={isDisabled}
        onClick={() => void downloadHtml(disclosure)}
      >
        Download HTML
      </Button>
      <p className="quiet small">One file with the viewer inside. It opens in any browser, with no server.</p>
    </div>
  );
}
