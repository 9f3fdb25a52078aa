import { useState } from 'react';
import { listsIn } from '../../../src/language/editing/item-lists.ts';
import { ListPicker } from '../../kit/forms/ListPicker.tsx';
import { currentNames } from './store.ts';

/** Asks whether a new table is for each item of a list, and gives the blocks that it is to stand in. */
export function useListChoice() {
  const [lists] = useState(() => listsIn(currentNames()));
  const [list, setList] = useState('');
  return {
    loops: lists.find(({ name }) => name === list)?.loops,
    picker: <ListPicker label="The table is for" lists={lists} value={list} onChange={setList} />,
  };
}
