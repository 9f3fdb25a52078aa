// Stories for the samples, and a stand-in for a model that reads them. It imports no test runner, so any can use it.

const FREELANCER = [
  ['a freelancer', 'employment_type', 'freelancer'],
  ['Earlier loans', 'previous_loans', 'yes'],
  ['were all repaid', 'unpaid_loans', 'no'],
  ['none is open', 'ongoing_loans', 'no'],
  ['no fraud record', 'fraud_database', 'no'],
  ['no 30% ruling', 'thirty_percent_ruling', 'no'],
];

export const noteWith = (salary) =>
  `The applicant is a freelancer. ${salary}Earlier loans were all repaid, and none is open. There is no fraud record, and no 30% ruling.`;

export const NOTE = noteWith('She takes home 3,000 a month. ');
export const NOTE_WITHOUT_SALARY = noteWith('');
export const DRINKER = "I drink, I don't walk: must I sing?";
export const FALL =
  'My cover began on 1 March 2020, and I have renewed it five times with no claim. On 10 June 2025 I fell from a ladder at home, and I am permanently and totally disabled.';

const CLAIMS = [
  ...FREELANCER,
  ['3,000 a month', 'monthly_net_salary', '3,000'],
  ['-500 a month', 'monthly_net_salary', '-500'],
  ['3.000,50 a month', 'monthly_net_salary', '3.000,50'],
  ['salary is unknown', 'monthly_net_salary', 'unknown'],
  ['I drink', 'drinks', 'yes'],
  ["I don't walk", 'walks', 'no'],
  ['began on 1 March 2020', 'cover_start', '2020-03-01'],
  ['renewed it five times', 'claim_free_renewals', '5'],
  ['On 10 June 2025', 'accident_date', '2025-06-10'],
  ['from a ladder at home', 'activity', 'everyday life'],
  ['permanently and totally disabled', 'injury', 'permanent total disability'],
];

export const claiming = (claims) =>
  JSON.stringify({ facts: claims.map(([quote, fact, value]) => ({ quote, fact, value })) });

/** Replies by the words that it finds in the text. `invented` is claimed whatever the text says. */
export function replyTo(format, message, invented = []) {
  const text = message.slice(message.lastIndexOf('<text>'));
  if (format === 'wording') return JSON.stringify({ answer: 'Good news: all is well.' });
  if (format === 'facts') return claiming([...CLAIMS.filter(([quote]) => text.includes(quote)), ...invented]);
  if (text.includes('must I sing')) return JSON.stringify({ kb: 'singing', output: 'must_sing', value: 'yes' });
  return JSON.stringify({ kb: text.includes('applicant') ? 'leasing' : '', output: '', value: '' });
}

/** A fall with one real bill. Nothing is paid for the injury, so the payout is what the bills come to. */
export const SPRAIN =
  'My cover began on 1 March 2020, and I have renewed it five times with no claim. On 10 June 2025 I fell from a ladder at home, sober, and sprained my ankle. I reported it on 12 June 2025. The hospital billed 900 for treatment on 11 June 2025.';

export const SPRAIN_CLAIMS = [
  ['sober', 'intoxicated', 'no'],
  ['sprained my ankle', 'injury', 'temporary injury'],
  ['reported it on 12 June 2025', 'reported_on', '2025-06-12'],
];

export const hospitalBill = (number) => [
  ['The hospital billed', `bills[${number}].kind`, 'hospital'],
  ['billed 900', `bills[${number}].amount`, '900'],
  ['treatment on 11 June 2025', `bills[${number}].treated_on`, '2025-06-11'],
];

export const inventedBill = (number) => [
  ['an ambulance', `bills[${number}].kind`, 'ambulance'],
  ['ambulance for 300', `bills[${number}].amount`, '300'],
  ['On 10 June 2025', `bills[${number}].treated_on`, 'unknown'],
];
