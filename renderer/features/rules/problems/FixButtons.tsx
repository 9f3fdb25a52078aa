import { Lightbulb } from 'lucide-react';
import type { Diagnostic } from '../../../../src/language/syntax/diagnostic.ts';
import { Button } from '../../../kit/controls/Button.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { applyFix, fixesFor } from './quick-fixes.ts';

export function FixButtons({ problem }: { problem: Diagnostic }) {
  const fixes = fixesFor(problem);
  if (fixes.length === 0) return null;
  return (
    <div className="problem-fixes row wraps">
      {fixes.map((fix) => (
        <Button key={fix.title} icon={Lightbulb} onClick={() => applyFix(problem, fix)}>
          <span>
            <Message text={fix.title} />
          </span>
        </Button>
      ))}
    </div>
  );
}
