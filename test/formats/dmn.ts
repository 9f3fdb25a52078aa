/** Small DMN files, written as an editor would. */
const text = (feel) => `<text>${feel.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text>`;
const each = (items, write) => items.map(write).join('');
const typed = (type) => (type ? ` typeRef="${type}"` : '');

export const literal = (feel, type) => `<literalExpression${typed(type)}>${text(feel)}</literalExpression>`;
export const input = (name, type) => `<inputData name="${name}"><variable name="${name}"${typed(type)}/></inputData>`;
export const decision = (name, logic, type) =>
  `<decision name="${name}"><variable name="${name}"${typed(type)}/>${logic}</decision>`;
export const limited = (name, type, allowed) =>
  `<itemDefinition name="${name}"><typeRef>${type}</typeRef><allowedValues>${text(allowed)}</allowedValues></itemDefinition>`;

export const structure = (name, fields) =>
  `<itemDefinition name="${name}">${each(Object.entries(fields), ([field, type]) => `<itemComponent name="${field}"><typeRef>${type}</typeRef></itemComponent>`)}</itemDefinition>`;
export const collection = (name, item) =>
  `<itemDefinition name="${name}" isCollection="true"><typeRef>${item}</typeRef></itemDefinition>`;

export const knowledge = (name, parameters, logic, type) =>
  `<businessKnowledgeModel name="${name}"><variable name="${name}"${typed(type)}/><encapsulatedLogic>${each(Object.entries(parameters), ([parameter, type]) => `<formalParameter name="${parameter}"${typed(type)}/>`)}${logic}</encapsulatedLogic></businessKnowledgeModel>`;

/** `policy` is such as "COLLECT SUM". A subject may be a pair with its allowed values. An output may have a `name`, a `type`, its `values` and a default as `otherwise`. */
export function table(policy, subjects, rows, outputs = [{}]) {
  const [, hitPolicy, aggregation] = /^(.*?)(?: (SUM|MIN|MAX|COUNT))?$/.exec(policy);
  const within = (tag, feel) => (feel === undefined ? '' : `<${tag}>${text(feel)}</${tag}>`);
  const output = ({ name = '', type, values, otherwise }) =>
    `<output name="${name}"${typed(type)}>${within('outputValues', values)}${within('defaultOutputEntry', otherwise)}</output>`;
  const column = ([subject, allowed]) =>
    `<input>${within('inputExpression', subject)}${within('inputValues', allowed)}</input>`;
  const row = (cells) =>
    `<rule>${each(cells, (cell, at) => within(at < subjects.length ? 'inputEntry' : 'outputEntry', cell))}</rule>`;
  return `<decisionTable hitPolicy="${hitPolicy}"${aggregation ? ` aggregation="${aggregation}"` : ''}>${each(subjects, (subject) => column([subject].flat()))}${each(outputs, output)}${each(rows, row)}</decisionTable>`;
}

export const model = (...elements) =>
  `<?xml version="1.0"?>\n<definitions xmlns="https://www.omg.org/spec/DMN/20230324/MODEL/" name="Model">${elements.join('\n')}</definitions>`;
