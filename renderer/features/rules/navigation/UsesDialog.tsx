import { flushSync } from 'react-dom';
import type { NameUse } from '../../../../src/language/editing/uses.ts';
import { Button } from '../../../kit/controls/Button.tsx';
import { Dialog } from '../../../kit/controls/Dialog.tsx';
import { PlacePicker } from './PlacePicker.tsx';
import { showUse, useCodeNavigation } from './store.ts';

const ROLES = { declares: 'Declares', concludes: 'Concludes', reads: 'Reads' };

const close = () => useCodeNavigation.setState({ found: undefined });
const wordsOf = ({ role, path, text }: NameUse): string => `${role} ${path} ${text}`;

const renderUse = ({ role, path, line, text }: NameUse) => (
  <>
    <span className="use-role soft">{ROLES[role]}</span> <span className="use-text">{text}</span>{' '}
    <span className="use-place soft" title={path}>
      {path}:{line}
    </span>
  </>
);

function pick(use: NameUse): void {
  // Closing hands the focus back, which must come before the editor moves.
  flushSync(close);
  showUse(use);
}

export function UsesDialog() {
  const found = useCodeNavigation((state) => state.found);
  if (!found) return null;
  return (
    <Dialog title={found.title} isSearch onCancel={close}>
      <div className="uses">
        <PlacePicker
          name="Places"
          searchLabel="Narrow the list"
          places={found.uses}
          wordsOf={wordsOf}
          render={renderUse}
          onPick={pick}
        />
      </div>
      <footer>
        <Button label="Close" onClick={close} />
      </footer>
    </Dialog>
  );
}
