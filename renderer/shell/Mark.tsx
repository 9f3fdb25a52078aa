import mark from './mark.svg';

/** A hornbook: the tablet with a handle from which children once learnt to read. */
export const Mark = ({ size }: { size: number }) => <img src={mark} width={size} height={size} alt="" />;
