import { createProjectStore } from '../../../state/project/store.ts';

/** A long list is drawn a page at a time, so that typing in it stays quick. */
export const ITEMS_ON_A_PAGE = 20;

interface TryLayout {
  /** By the path of a list: the page that the form shows, from 0. */
  pages: ReadonlyMap<string, number>;
  showsWorking: boolean;
  isResultTall: boolean;
}

/** How Try is laid out. None of it bears on the answer. */
export const useTryLayout = createProjectStore<TryLayout>({
  pages: new Map(),
  showsWorking: false,
  isResultTall: false,
});

export const showPage = (list: string, page: number): void =>
  useTryLayout.setState(({ pages }) => ({ pages: new Map(pages).set(list, page) }));
