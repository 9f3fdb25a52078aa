import { child, childrenNamed, type Element, setting } from '../../data/office/xml.ts';

const grouped = (text: string): string => (/^[\p{L}\d.]*$/u.test(text) ? text : `(${text})`);

/** Writes an equation on one line. Joining only its characters would turn the fraction 1/2 into 12. */
export function equationText(element: Element | undefined): string {
  if (!element) return '';
  const part = (name: string) => grouped(equationText(child(element, name)));
  const script = (sign: string, name: string) => (part(name) ? sign + part(name) : '');
  const scripts = () => script('_', 'sub') + script('^', 'sup');
  const sign = (name: string, usual: string) => setting(child(element, `${element.name}Pr`), name) ?? usual;
  const each = (name: string) => childrenNamed(element, name).map(equationText);
  switch (element.name) {
    case 't':
      return element.text;
    case 'del':
      return '';
    case 'f':
      return `(${part('num')}/${part('den')})`;
    case 'sSup':
    case 'sSub':
    case 'sSubSup':
      return part('e') + scripts();
    case 'rad':
      return `${part('e')}^(1/${part('deg') || 2})`;
    case 'nary':
      return `${sign('chr', '∫')}${scripts()} ${part('e')}`;
    case 'd':
      return sign('begChr', '(') + each('e').join(sign('sepChr', '|')) + sign('endChr', ')');
    case 'm':
      return each('mr').join('; ');
    case 'mr':
    case 'eqArr':
      return each('e').join(', ');
    default:
      return element.children.map(equationText).join('');
  }
}
