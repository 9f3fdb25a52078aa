/** The kinds of file in which the studio saves rows, by their endings. */
export const FORMATS = { csv: 'CSV', xlsx: 'Excel (xlsx)', jsonl: 'JSON Lines' };

export type Format = keyof typeof FORMATS;
