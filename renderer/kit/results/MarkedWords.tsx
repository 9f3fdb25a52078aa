import type { RewordedPart } from '../../../src/util/word-diff.ts';

const TAGS = { kept: 'span', removed: 'del', added: 'ins' } as const;

/** A text in which the words that were taken out, or put in, stand out. */
export function MarkedWords({ parts, className = '' }: { parts: readonly RewordedPart[]; className?: string }) {
  return (
    <p className={`marked-words ${className}`}>
      {parts.map(({ is, words }, at) => {
        const Tag = TAGS[is];
        return <Tag key={at}>{words}</Tag>;
      })}
    </p>
  );
}
