import { create } from 'zustand';
import type { ActionId } from '../../main/protocol/actions.ts';
import { citedPath } from '../../src/documents/quotes/citations.ts';
import { QuoteFinder } from '../../src/documents/quotes/find-quote.ts';
import type { WhyRule } from '../../src/engine/why/why.ts';
import type { Citation, Place } from '../../src/kb/model.ts';
import { ticked } from '../../src/util/wording.ts';
import { notify } from '../kit/controls/notices.tsx';
import { hasText, type OpenFile, rulesFiles, useProject } from './project/store.ts';

type ViewOf<Id> = Id extends `view-${infer Name}` ? Name : never;

/** There is a view for each `view-…` action of the menu. */
export type View = ViewOf<ActionId>;

export type Detail = 'explanation' | 'suggestions' | 'problems' | 'case' | 'coverage' | 'strength' | 'reference';

/** Where the editor should go: a place in the rules, or a range of a policy by its offsets. */
export type Destination = { line: number; column: number } | { start: number; end: number };

interface Navigation {
  view: View;
  /** Whether the view hides Try and the details. The workspace sets this from the view's declaration. */
  panesCovered: boolean;
  /** What the graph shows: every rule with its result in Try, only what decided, or the cases' coverage. */
  graphMode: 'try' | 'decision' | 'coverage';
  detail: Detail;
  detailOpen: boolean;
  /** Whether the details have most of the window's height. */
  detailTall: boolean;
  filesOpen: boolean;
  file?: string;
  destination?: Destination;
  /** The row of a sheet that Tables is to go to, with the place of its table. */
  sheetRow?: { place: Place; row: number } | undefined;
}

export const useNavigation = create<Navigation>(() => ({
  view: 'rules',
  panesCovered: false,
  graphMode: 'try',
  detail: 'explanation',
  detailOpen: true,
  detailTall: false,
  filesOpen: true,
}));

// Tall details leave a view only a strip, so whoever goes to a view, or to a place in one, gets its room back.
useNavigation.subscribe(({ view, destination, detailTall }, earlier) => {
  if (detailTall && (view !== earlier.view || (destination && destination !== earlier.destination)))
    useNavigation.setState({ detailTall: false });
});

export const resetNavigation = (file: string | undefined): void =>
  useNavigation.setState({ ...useNavigation.getInitialState(), file }, true);

export const showView = (view: View): void => useNavigation.setState({ view });

export function showDetail(detail: Detail): void {
  const { view, panesCovered } = useNavigation.getState();
  useNavigation.setState({ detail, detailOpen: true, view: panesCovered ? 'rules' : view });
}

export const showFile = (file: string, destination?: Destination): void =>
  useNavigation.setState({ view: 'rules', file, destination });

/** Where forms add rules and tables: the rules file that the editor shows, or else the first. */
export function fileToAddTo(): OpenFile {
  const files = rulesFiles(useProject.getState()).filter(hasText);
  const file = files.find(({ path }) => path === useNavigation.getState().file) ?? files[0];
  if (!file) throw new Error('This project has no file of rules to add to. Make one first.');
  return file;
}

/** A place has no file name when the project has only one rules file. */
export const fileOf = (place: Place): string => place.file ?? rulesFiles(useProject.getState())[0]?.path ?? '';

export const showPlace = (place: Place): void => showFile(fileOf(place), { line: place.line, column: place.column });

/** The rows of a sheet are not in the text, so they are shown in Tables. */
export const showRule = ({ place, sheet, row }: WhyRule): void =>
  sheet && row ? useNavigation.setState({ view: 'tables', sheetRow: { place, row } }) : showPlace(place);

export function showQuote({ file, quote }: Citation, citedAt: Place): void {
  const { files } = useProject.getState();
  const paths = files.map(({ path }) => path);
  const path = citedPath(file, fileOf(citedAt), paths);
  const policy = files.find((candidate) => candidate.path === path);
  if (!policy) {
    notify('quote', 'open', `${ticked(file)} is not among the files of this project that Hornbook can show.`);
    return;
  }
  const [range] = new QuoteFinder(policy.text).findAll(quote);
  showFile(policy.path, range);
  if (!range) notify('quote', 'open', `These words are not in ${ticked(policy.path)}. The policy may have changed.`);
}
