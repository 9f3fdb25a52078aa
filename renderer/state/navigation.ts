import { create } from 'zustand';
import { citedPath } from '../../src/documents/quotes/citations.ts';
import { QuoteFinder } from '../../src/documents/quotes/find-quote.ts';
import type { Citation, Place } from '../../src/kb/model.ts';
import { ticked } from '../../src/util/wording.ts';
import { notify } from '../kit/controls/notices.tsx';
import { rulesFiles, useProject } from './project/store.ts';

export type View = 'rules' | 'tables' | 'graph' | 'cases' | 'bulk' | 'draft' | 'verify' | 'compare' | 'consult';
export type Detail = 'explanation' | 'suggestions' | 'problems' | 'case' | 'coverage' | 'reference';

/** Where the editor should go: a place in the rules, or a stretch of a policy by its offsets. */
export type Destination = { line: number; column: number } | { start: number; end: number };

interface Navigation {
  view: View;
  /** What lights the graph: the facts in Try, or how well the cases try each rule. */
  graphMode: 'try' | 'coverage';
  detail: Detail;
  detailOpen: boolean;
  filesOpen: boolean;
  file: string | undefined;
  destination: Destination | undefined;
}

export const useNavigation = create<Navigation>(() => ({
  view: 'rules',
  graphMode: 'try',
  detail: 'explanation',
  detailOpen: true,
  filesOpen: true,
  file: undefined,
  destination: undefined,
}));

export const resetNavigation = (file: string | undefined): void =>
  useNavigation.setState({ ...useNavigation.getInitialState(), file });

export const showView = (view: View): void => useNavigation.setState({ view });

/** These cover Try and the details: a draft is not among the rules that Try decides by, and a consultation has its own facts. */
export const standsAlone = (view: View): boolean => view === 'draft' || view === 'consult';

export const showDetail = (detail: Detail): void =>
  useNavigation.setState(({ view }) => ({ detail, detailOpen: true, view: standsAlone(view) ? 'rules' : view }));

export const showFile = (file: string, destination?: Destination): void =>
  useNavigation.setState({ view: 'rules', file, destination });

/** A place names no file when the project has only one of rules. */
export const fileOf = (place: Place): string => place.file ?? rulesFiles(useProject.getState())[0]?.path ?? '';

export const showPlace = (place: Place): void => showFile(fileOf(place), { line: place.line, column: place.column });

export function showQuote({ file, quote }: Citation, citedAt: Place): void {
  const { files } = useProject.getState();
  const paths = files.map(({ path }) => path);
  const path = citedPath(file, fileOf(citedAt), paths);
  const policy = files.find((candidate) => candidate.path === path);
  if (!policy) {
    notify('quote', 'open', `${ticked(file)} is not among the files of this project that Hornbook can show.`);
    return;
  }
  const [stretch] = new QuoteFinder(policy.text).findAll(quote);
  showFile(policy.path, stretch);
  if (!stretch) notify('quote', 'open', `These words are not in ${ticked(policy.path)}. The policy may have changed.`);
}
