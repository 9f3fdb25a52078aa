// What an answer takes on trust, and why facts were refused.
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ValueRead } from '../../../../src/engine/explain/explanation.ts';
import type { Why } from '../../../../src/engine/why/why.ts';
import { missingRowsIn } from '../../../../src/formats/exporting/why-parts.ts';
import { withoutPositions } from '../../../../src/kb/blocks.ts';
import { groupBy } from '../../../../src/util/collections.ts';
import { LinkButton } from '../../../kit/controls/Button.tsx';
import { Message } from '../../../kit/controls/Message.tsx';
import { Paged } from '../../../kit/controls/Paged.tsx';
import { showPlace } from '../../../state/navigation.ts';
import type { Decided } from '../../../state/try/answer.ts';
import { namesAt } from '../../../state/try/item-names.ts';
import type { Unmet } from '../../../state/try/unmet.ts';
import { FactLink, FactLinks, useInputs } from '../navigation/FactLink.tsx';

/** A field that was assumed for many items is one sentence. */
export function Assumed({ assumed }: { assumed: readonly ValueRead[] }) {
  const inputs = useInputs();
  if (assumed.length === 0) return null;
  return (
    <ul className="soft small" aria-label="Assumptions">
      {[...groupBy(assumed, ({ name }) => withoutPositions(name))].map(([key, facts]) => {
        const { name, value } = facts[0] as ValueRead;
        const { owner, own } = namesAt(inputs, name);
        return (
          <li className="caveat" key={key}>
            <Info />
            <p>
              {owner ? own : <FactLink path={name} />} is assumed to be {value}
              {owner && ' for '}
              {owner && (
                <FactLinks paths={facts.map((fact) => fact.name)} labelOf={(path) => namesAt(inputs, path).owner} />
              )}
              .
            </p>
          </li>
        );
      })}
    </ul>
  );
}

export function MissingRows({ why }: { why: Why }) {
  const sentences = missingRowsIn(why);
  if (sentences.length === 0) return null;
  return (
    <ul className="missing-rows" aria-label="Not in a sheet">
      <Paged items={sentences} first={3}>
        {(sentence) => (
          <li className="caveat" key={sentence}>
            <TriangleAlert />
            <p>{sentence}</p>
          </li>
        )}
      </Paged>
    </ul>
  );
}

export const Unchecked = ({ unchecked }: Pick<Decided, 'unchecked'>) =>
  unchecked.length > 0 && (
    <ul className="soft small" aria-label="Not checked yet">
      {unchecked.map(({ title, missing }) => (
        <li className="caveat" key={title}>
          <Info />
          <p>
            “{title}” is not checked yet. It needs <FactLinks paths={missing} />.
          </p>
        </li>
      ))}
    </ul>
  );

export const UnmetRequirements = ({ unmet }: { unmet: readonly Unmet[] }) => (
  <ul className="unmet stack" aria-label="Requirements that are not met">
    {unmet.map(({ title, place, facts, assumed, failure }) => (
      <li className="caveat" key={`${place.file} ${place.line}`}>
        <CircleAlert />
        <div>
          <p>
            The facts do not meet <strong>“{title}”</strong>.
          </p>
          {failure && (
            <p>
              <Message text={failure} />.
            </p>
          )}
          <p>
            {facts.length > 0 && (
              <>
                Check <FactLinks paths={facts} />.{' '}
              </>
            )}
            {assumed.length > 0 && (
              <>
                <FactLinks paths={assumed} /> {assumed.length > 1 ? 'were' : 'was'} assumed.
              </>
            )}
          </p>
          <LinkButton className="small" label="Show the requirement" onClick={() => showPlace(place)} />
        </div>
      </li>
    ))}
  </ul>
);
